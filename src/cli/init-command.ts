import { init } from "../redteam/init.js";
import { inert, shellPath } from "../report/terminal.js";
import { print } from "./output.js";

export async function initCommand(
  folder: string,
  flags: { json?: boolean; mcp?: string; mcpEnv?: string[]; mcpHeader?: string[] },
): Promise<void> {
  const { mcp, mcpEnv, mcpHeader: mcpHeaders } = flags;
  const onWarning = (message: string): boolean => process.stderr.write(`${inert(message)}\n`);
  const next = "Next: edit the scenario, prove it with `assayer check`, then run `assayer redteam`.";
  print(
    await init(folder, { mcp, mcpEnv, mcpHeaders, onWarning }),
    ({ files }) => [...files.map((file) => `Wrote ${shellPath(file)}`), "", next].join("\n"),
    flags,
  );
}
