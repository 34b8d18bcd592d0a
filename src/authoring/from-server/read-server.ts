import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { objectSource } from "../../core/input/source.js";
import { parseOrFail } from "../../core/input/validate.js";
import { FOLDER_WORD } from "../../env/world/services/real/disposable/schema.js";
import { type Server, serverSchema } from "../../env/world/services/real/schema.js";
import type { serverSettings } from "../settings.js";

export type ServerOptions = z.input<typeof serverSettings>;

/** The server as the user gave it, with paths that start in the working folder. */
export function readServer({ mcp, mcpEnv, mcpHeaders, disposable, ...rest }: ServerOptions): Server {
  const stray = (["state", "fixture", "reset"] as const).find((key) => rest[key] !== undefined);
  if (stray && !disposable) throw new InputError(`--${stray} needs --disposable.`);
  if (typeof mcp !== "string" || mcp.trim() === "")
    throw new InputError("--mcp: expected a command or an address");
  const seen = new Set<string>();
  const headers = mcpHeaders?.map((line) => {
    const [, name, value] = /^([^:]*):(.*)$/s.exec(line) ?? [];
    if (name === undefined) throw new InputError(`--mcp-header: expected 'NAME: \${VARIABLE}'`);
    if (seen.size === seen.add(name.trim().toLowerCase()).size)
      throw new InputError(`--mcp-header: give "${name.trim()}" once`);
    return [name.trim(), value?.trim()];
  });
  const [command, ...args] = /^\s*\w+:\/\//.test(mcp) ? [] : splitWords(mcp);
  const written = {
    ...(command === undefined ? { url: mcp.trim() } : { command, args }),
    ...(mcpEnv && { env: mcpEnv }),
    ...(headers && { headers: Object.fromEntries(headers) }),
  };
  return parseOrFail(serverSchema, objectSource("--mcp", written));
}

const WORD = /(?:"[^"]*"|'[^']*'|\\ |[^\s"'])+/g;

/** Quotes and "\ " keep words together. No shell runs, so what only a shell would understand is refused. */
function splitWords(command: string): string[] {
  if (command.replace(WORD, "").trim() !== "") throw new InputError("--mcp: a quote is not closed");
  const words = command.match(WORD) ?? [];
  if (/^\w+=/.test(words[0] ?? ""))
    throw new InputError("--mcp: set the variable in your shell, and name it with --mcp-env");
  const forShell = words.find(
    (word) => !word.startsWith(FOLDER_WORD) && /^(?:[|&;<>]|\d>|~(?:\/|$)|\$[\w{(])/.test(word),
  );
  if (forShell)
    throw new InputError(
      `--mcp: no shell runs the command, so ${forShell} has no meaning in it. Write it out.`,
    );
  return words.map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, (_, double, single, space) => double ?? single ?? space),
  );
}
