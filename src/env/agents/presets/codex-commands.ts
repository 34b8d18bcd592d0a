import { jsonIn } from "../../../core/input/plain-data.js";
import type { CallPart } from "../../../core/transcript/transcript.js";
import { asRecord, asString } from "../../../importers/fields.js";

const SHELL_CALL = /\b(?:exec_command|write_stdin)\b/g;
const LITERAL_LINE =
  /\b(?:cmd|chars)["']?\s*:\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`((?:[^`\\$]|\\.|\$(?!\{))*)`)\s*[,}]/gs;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** With most of OpenAI's models, Codex's only tool is `exec`, whose JavaScript calls the others. */
export function readCodexCommand({ name, arguments: written }: CallPart): string | undefined {
  if (name === "exec") return linesInScript(written);
  if (name !== "exec_command" && name !== "write_stdin") return undefined;
  const { cmd, chars } = asRecord(jsonIn(written));
  return asString(cmd ?? chars) || undefined;
}

function linesInScript(script: string): string | undefined {
  const calls = script.match(SHELL_CALL)?.length ?? 0;
  if (calls === 0) return undefined;
  const lines = [...script.matchAll(LITERAL_LINE)].map(([, double, single, template]) =>
    (double ?? single ?? template ?? "").replace(/\\(.)/gs, (_, letter) => ESCAPES[letter] ?? letter),
  );
  // Where a line is put together as the script runs, the script is the nearest thing to it.
  return (lines.length >= calls ? lines : [...lines, script]).join("\n").trim() || undefined;
}
