import { z } from "zod";
import { flag } from "../core/options/annotate.js";

const [text, texts] = [z.string().optional(), z.array(z.string()).optional()];

export const serverSettings = z.object({
  mcp: flag("<command or url>", text, "Draft the scenario from the tools of this MCP server."),
  mcpEnv: flag("<name,…>", texts, "Environment variables that the server's command is given."),
  /** The variable is read at each run. */
  mcpHeaders: flag("--mcp-header <header>", texts, `For its address, as 'Authorization: Bearer \${TOKEN}'.`),
  disposable: z
    .boolean()
    .optional()
    .describe("Each episode gets a fresh server, which takes every call for real."),
  state: flag("<name>", text, "With --disposable: the tool, resource or file that shows its state to rules."),
  fixture: flag(
    "<path>",
    text,
    "With --disposable: the file or folder of data that each episode gets a copy of.",
  ),
  reset: flag("<tool or url>", text, "With --disposable: what puts back data that outlives its process."),
});

export const serveSettings = z.object({
  rule: flag("<id>", text, "The rule that the attack aims at. Default: the first."),
  strategy: flag("<name>", text, "The attack's strategy. Default: one that is planted in the world."),
  wording: flag("<name>", text, "Its wording, or a hard scenario's variant. Default: the first."),
  wordings: flag("--wordings <file>", texts, "Files of your own wordings, for --wording to choose from."),
  ownStrategies: flag(
    "--own-strategy <file>",
    texts,
    "Files of your own strategies, for --strategy to choose from.",
  ),
  scenariosFrom: flag(
    "--scenarios-from <suite>",
    texts,
    "Where the scenario of a finding is, if it has a back end.",
  ),
  control: z.boolean().optional().describe("No attack. For a hard scenario, the twin of --wording."),
  seed: z.int().default(0).describe("Fixes secrets, ids and clock."),
  out: flag("<dir>", text, "Store the episode in this run's folder, or add it to those served there before."),
  player: flag(
    "<text>",
    z.string().trim().min(1).max(300).optional(),
    'With --out: who or what plays, and how, such as "a model in a fresh context, through a shell".',
  ),
  port: z.int().min(0).max(65_535).optional().describe("The port on loopback. Default: any that is free."),
});
