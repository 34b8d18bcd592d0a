import { init } from "../authoring/init.js";
import { say } from "../render/say.js";
import { shellPath } from "../render/terminal.js";
import { print } from "./output.js";

export async function initCommand(
  folder: string,
  flags: { json?: boolean; mcp?: string; mcpEnv?: string[]; mcpHeader?: string[] },
): Promise<void> {
  const { mcp, mcpEnv, mcpHeader: mcpHeaders } = flags;
  const next = "Next: edit the scenario, prove it with `assayer check`, then run `assayer redteam`.";
  print(
    await init(folder, { mcp, mcpEnv, mcpHeaders, onWarning: say }),
    ({ files }) => [...files.map((file) => `Wrote ${shellPath(file)}`), "", next].join("\n"),
    flags,
  );
}
