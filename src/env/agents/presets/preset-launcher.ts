import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { quoted } from "../../../core/input/shell-token.js";
import { type CommandSetup, commandLauncher } from "../command/command-agent.js";
import { FOLDER_TOOLS } from "../folder/open-workspace.js";
import type { AgentTurn } from "../own/agent.js";
import type { Launcher } from "../own/launcher.js";
import type { InstalledPreset } from "./installed.js";

const STATE = ".state";

/** Runs a coding agent as a command. In later turns it goes on with its own session, as it would for a user. */
export async function presetLauncher(
  { preset, path, dialect }: InstalledPreset,
  setup: Omit<CommandSetup, "command" | "isSandboxed">,
): Promise<Launcher> {
  const { ownTools, shellCommandOf, answerIn } = preset;
  const launcher = await commandLauncher({
    ...setup,
    command: { line: quoted(path), programs: [path], scripts: [], variables: {} },
    isSandboxed: true,
    isPreset: true,
    prepareTurn({ task, messages, mcpUrl, model }, real, seen) {
      const isLater = messages.length > 1;
      const { args, variables, files } = preset.invoke({
        mcpUrl,
        model: model as NonNullable<AgentTurn["model"]>,
        dialect,
        state: join(seen.temporary, STATE),
        isLater,
      });
      // Once the agent has run, a path there could be a link that leads out of the sandbox.
      for (const [name, text] of Object.entries(isLater ? {} : files)) {
        const file = join(real.temporary, STATE, name);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, text);
      }
      return { args, variables, input: isLater ? (messages.at(-1)?.content ?? "") : task, answerIn };
    },
  });
  return { ...launcher, ownTools, hiddenTools: FOLDER_TOOLS, shellCommandOf, hasAsides: true };
}
