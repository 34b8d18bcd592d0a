import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { fileCause, InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { type ModelSettings, modelSettings, replyKeys } from "../../core/models/settings.js";
import { flag, inGroup } from "../../core/options/annotate.js";
import { secretsInEnvironment } from "../../core/secrets/environment.js";
import { restoreSecrets, secretsWithheldFrom, withholdSecrets } from "../../core/secrets/withhold.js";
import { type CommandLine, readCommandLine } from "../agents/command/command-line.js";
import { protocolNames } from "../agents/command/live/protocol.js";
import type { Agent } from "../agents/own/agent.js";
import { type AgentSpec, isReference, parseAgentSpec } from "../agents/own/spec.js";
import { type InstalledPreset, installedPreset } from "../agents/presets/installed.js";
import { agentModelSettings, settleAgentModels } from "./agent-models.js";

const text = z.string().min(1);
const variable = z.string().regex(/^[A-Za-z_]\w*$/, "expected only the name of a variable");

export const agentSettings = z.strictObject(
  inGroup("The agent (with --model, yours is offered that model through a proxy)", {
    agent: flag(
      "<spec>",
      z.string().optional(),
      "Yours: ./agent.ts, http://… or cmd:COMMAND. A coding agent: preset/codex, claude-code, gemini-cli or opencode. Or a script: reference/idle, careful, gullible, covert, boastful or paranoid.",
    ),
    ...agentModelSettings,
    agentFolder: flag(null, z.string().optional(), "Where its paths start. Default: where it is named."),
    keepAlive: z
      .enum(protocolNames)
      .optional()
      .describe("Start a command once for all of an episode's turns: as a chat loop, or with lines of JSON."),
    chatPrompt: flag(
      "<text>",
      z.string().regex(/\S/, "expected the text that the program prints").optional(),
      "What a chat loop prints when it waits for the user. Python and Node need none.",
    ),
    sandbox: z
      .enum(["bubblewrap", "none"])
      .optional()
      .describe("What a command runs in. Default: bubblewrap."),
    mounts: flag("--mount <path>", z.array(text).optional(), "Also show a command this, read-only."),
    passEnv: flag("<name,…>", z.array(variable).optional(), "Variables that the sandbox passes on."),
    ownTools: flag(
      "--own-tool <name,…>",
      z.array(text).optional(),
      "Tools of the agent's own that can do no harm outside its workspace, so that their calls need no receipt.",
    ),
  }),
);

type AgentSettings = z.output<typeof agentSettings>;

/** Picks what says how an agent is started. */
export const ownAgentSettings = z.object({
  ...agentSettings.shape,
  ...modelSettings.pick({ model: true, baseUrl: true }).shape,
});
export type OwnAgentSettings = z.output<typeof ownAgentSettings>;

/** An agent that runs its own loop. */
export type ChosenAgent = {
  /** The keys in its address or command, and those that it may find in its environment. */
  secrets?: readonly string[];
  /** Of its code, where that can be seen. */
  hash?: string;
} & (
  | { kind: "function"; agent: Agent }
  | { kind: "service"; url: string }
  | { kind: "module"; file: string }
  | ({ kind: "preset" } & InstalledPreset)
  | { kind: "command"; command: CommandLine }
);

export function isOwnAgent(agent: unknown): boolean {
  return agent !== undefined && !(typeof agent === "string" && isReference(agent));
}

/** How replies are sampled and tools are called is such an agent's own business. */
export const NOT_FOR_OWN_AGENTS = ["harness", ...replyKeys] as const;

/** Finds the agent's files, makes its paths whole, and takes any key out of the settings. It starts nothing. */
export function chooseAgent<Settings extends AgentSettings & ModelSettings>(
  written: Settings,
  given: Agent | undefined,
): { settings: Settings; own?: ChosenAgent } {
  const settings = { ...written, agent: withholdSecrets(written.agent) };
  const agent = restoreSecrets(written.agent, ", or give --agent again in full");
  const { model, sandbox, mounts, passEnv } = settings;
  const folder = resolve(settings.agentFolder ?? ".");
  const spec = given
    ? ({ kind: "function", agent: given } as const)
    : agent
      ? parseAgentSpec(agent, folder)
      : undefined;
  if (!spec || spec.kind === "reference") {
    if (!model === !spec)
      throw new InputError(
        "Give either --model PROVIDER/NAME or --agent SPEC. Only an agent of your own takes both.",
      );
    if (settings.agentModels?.length && model)
      throw new InputError("--agent-model is for an agent of your own. Add --agent.");
    const none = Object.fromEntries(Object.keys(agentSettings.shape).map((key) => [key, undefined]));
    return { settings: { ...settings, ...none, agent: settings.agent } };
  }
  const isCommand = spec.kind === "command" || spec.kind === "preset";
  if (spec.kind === "preset" && sandbox === "none")
    throw new InputError(
      `${spec.name} runs every command that its model writes, without asking, so it can't be given --sandbox none. Leave that out${process.platform === "linux" ? "" : ", and run Assayer on Linux"}.`,
    );
  if (!isCommand && sandbox === "bubblewrap")
    throw new InputError(
      "Only a command can run in a sandbox. Leave out --sandbox, or start the agent with --agent cmd:COMMAND.",
    );
  if (settings.chatPrompt !== undefined && settings.keepAlive !== "chat" && spec.kind === "command")
    throw new InputError("--chat-prompt needs --keep-alive chat.");
  const limit = (["tokenBudget", "maxCost"] as const).find((key) => settings[key] !== undefined);
  if (limit && !model)
    throw new InputError(
      `${limit === "maxCost" ? "--max-cost" : "--token-budget"} can't hold an agent whose model Assayer doesn't see. Add --model.`,
    );

  const settled = {
    ...settings,
    agentModels: settleAgentModels(settings),
    agentFolder: isCommand || spec.kind === "module" ? folder : undefined,
    sandbox: isCommand ? (sandbox ?? "bubblewrap") : undefined,
    mounts: isCommand ? mounts?.map((path) => resolve(path)) : undefined,
    passEnv: isCommand ? passEnv : undefined,
    // Every other agent keeps its conversation already.
    keepAlive: spec.kind === "command" ? settings.keepAlive : undefined,
    chatPrompt: spec.kind === "command" ? settings.chatPrompt : undefined,
  };
  const secrets = [
    ...secretsWithheldFrom([settings.agent, settled.agentModels].join(" ")),
    ...secretsInEnvironment(passEnv),
  ];
  return { settings: settled, own: { ...locateAgent(spec, model, folder), secrets } };
}

function locateAgent(
  spec: Exclude<AgentSpec, { kind: "reference" }> | { kind: "function"; agent: Agent },
  model: string | undefined,
  folder: string,
): ChosenAgent {
  if (spec.kind === "module") return { ...spec, hash: hashAgent([spec.file]) };
  if (spec.kind === "preset") {
    const installed = installedPreset(spec.name, spec.preset, model, folder);
    return { kind: "preset", ...installed, hash: sha256(installed.version) };
  }
  if (spec.kind !== "command") return spec;
  const command = readCommandLine(spec.line, folder);
  return { kind: "command", command, hash: hashAgent(command.scripts) };
}

function hashAgent(files: readonly string[]): string {
  const hashes = files.map((file) => {
    try {
      return sha256(readFileSync(file, "latin1"));
    } catch (error) {
      throw new InputError(`${file}: ${fileCause(error)}`);
    }
  });
  return sha256(hashes.join());
}
