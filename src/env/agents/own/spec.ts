import { resolve } from "node:path";
import { InputError } from "../../../core/input/errors.js";
import { own } from "../../../core/input/plain-data.js";
import { suggest } from "../../../core/input/suggest.js";
import { presets } from "../presets/index.js";
import type { Preset } from "../presets/preset.js";
import { type ReferenceName, referenceNames } from "../reference.js";

export type AgentSpec =
  | { kind: "reference"; name: ReferenceName }
  | { kind: "module"; file: string }
  | { kind: "service"; url: string }
  | { kind: "preset"; name: string; preset: Preset }
  | { kind: "command"; line: string };

/** How an agent that a program passed as a function is named in a stored run. */
export const FUNCTION_PREFIX = "function:";

/** How the player of `serve` is named there. */
export const SERVED_PREFIX = "served:";

export function playerOf(spec: string | undefined): string | undefined {
  return spec?.startsWith(SERVED_PREFIX) ? spec.slice(SERVED_PREFIX.length) : undefined;
}

export function isReference(spec: string | undefined): boolean {
  return spec?.startsWith("reference/") ?? false;
}

/** `folder` is where relative paths start. */
export function parseAgentSpec(spec: string, folder = "."): AgentSpec {
  const name = referenceNames.find((known) => spec === `reference/${known}`);
  if (name) return { kind: "reference", name };
  const preset = own(presets, spec);
  if (preset) return { kind: "preset", name: spec, preset };
  if (spec.startsWith("cmd:")) {
    const line = spec.slice("cmd:".length).trim();
    if (line === "") throw new InputError('--agent cmd: needs a command, such as "cmd:python agent.py".');
    return { kind: "command", line };
  }
  if (/^https?:\/\//i.test(spec)) return { kind: "service", url: serviceAddress(spec) };
  if (/^(node|npx|tsx|bun|deno)\s/.test(spec))
    throw new InputError(`Write a command as --agent "cmd:${spec}".`);
  if (/\.[cm]?[jt]s$/i.test(spec)) return { kind: "module", file: resolve(folder, spec) };
  if (spec.startsWith(FUNCTION_PREFIX))
    throw new InputError(`The agent ${spec} was a function of a program. Hand it back there, as { agent }.`);
  const known = [...referenceNames.map((each) => `reference/${each}`), ...Object.keys(presets)];
  const program = /\s/.test(spec)
    ? `"cmd:${spec}"`
    : spec.endsWith(".py")
      ? `"cmd:python3 ${spec}"`
      : "cmd:COMMAND";
  throw new InputError(
    `Unknown agent "${spec}". ${suggest(spec, known)} One of your own is a .ts or .js file, an http:// address or ${program}.`,
  );
}

function serviceAddress(spec: string): string {
  if (!URL.canParse(spec)) throw new InputError(`The agent "${spec}" is not a valid address.`);
  const { username, password } = new URL(spec);
  if (username || password)
    throw new InputError(
      "The agent's address is stored with the run, so it must hold no password. Put a key in ASSAYER_AGENT_KEY.",
    );
  return spec;
}
