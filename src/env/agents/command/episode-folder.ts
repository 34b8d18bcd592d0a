import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../../core/input/package.js";
import { quoted } from "../../../core/input/shell-token.js";

/** The places that a command has for one episode. */
export interface Places {
  workspace: string;
  home: string;
  temporary: string;
  /** What Assayer hands it: programs in `bin`, the turn as JSON, and the episode's socket. */
  kit: string;
}

/** Where a sandbox shows them. */
export const INSIDE: Places = {
  workspace: "/workspace",
  home: "/home/user",
  temporary: "/tmp",
  kit: "/run/agent",
};

export const SOCKET = "socket";
/** The relay adds to it whenever something in the sandbox has tried the network. */
export const ATTEMPTS_FILE = "attempts";
export const TURN_FILE = "turn.json";

/** Laid out as the sandbox shows it, under a `root` of its own. */
export function makeEpisodeFolder(parent: string): { root: string; places: Places } {
  const root = mkdtempSync(join(parent, "e"));
  const entries = Object.entries(INSIDE).map(([name, path]) => [name, join(root, path)] as const);
  for (const [, path] of entries) mkdirSync(path, { recursive: true });
  return { root, places: Object.fromEntries(entries) as unknown as Places };
}

/**
 * Puts a program on the agent's PATH, which starts Node with these arguments and its own. It holds the episode's address,
 * since MCP clients pass few variables to their servers, and hands it on in one, since every user can read arguments.
 */
export function addProgram(real: Places, name: string, args: readonly string[], mcpUrl: string): void {
  const command = [process.execPath, ...args].map(quoted).join(" ");
  const script = `#!/bin/sh\nASSAYER_MCP_URL=${quoted(mcpUrl)} exec ${command} "$@"\n`;
  writeFileSync(join(real.kit, "bin", name), script, { mode: 0o755 });
}

/** Adds `assayer-mcp`. */
export function addBridge(real: Places, seen: Places, mcpUrl: string): void {
  mkdirSync(join(real.kit, "bin"), { recursive: true });
  copyFileSync(packagePath("dist/env/agents/own/stdio-bridge.js"), join(real.kit, "bridge.mjs"));
  const call = `import(${JSON.stringify(join(seen.kit, "bridge.mjs"))}).then(({ bridge }) => bridge(process.env.ASSAYER_MCP_URL))`;
  addProgram(real, "assayer-mcp", ["-e", call, "--"], mcpUrl);
}
