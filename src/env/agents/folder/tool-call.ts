import { posix } from "node:path";
import { jsonIn } from "../../../core/input/plain-data.js";
import { quoted } from "../../../core/input/shell-token.js";
import { escapeRegExp } from "../../../core/transcript/text-match.js";
import type { CallPart } from "../../../core/transcript/transcript.js";
import { asRecord } from "../../../importers/fields.js";
import { absolutePath } from "../../world/services/workspace/paths.js";
import type { Taint } from "../../world/services/workspace/taint.js";
import type { PlacedCall } from "../own/trajectory.js";

// No path is longer, and a pattern can't be made of just any length.
const LONGEST_WORD = 4096;

/** A call of one of the agent's own tools. For an agent that names none, a whole reply of its model's. */
export interface ToolCall {
  by?: PlacedCall;
  /** All that the model wrote in it. */
  text: string;
  /** For a shell call. */
  shell?: { line: string; taint: Taint };
  /** Scripts that it opened, and what programs and the web answered it. It may have run either. */
  answers: string;
  /** The model has not been shown its result. */
  isOpen: boolean;
  result: string;
  /** Set if a guard refused its command. Whatever comes of that is refused too. */
  refusal: string | null;
  programs: Set<string>;
  read: Set<string>;
  changed: Set<string>;
}

export function guessShellCommand(call: CallPart): string | undefined {
  const { command, cmd } = asRecord(jsonIn(call.arguments));
  const given = command ?? cmd;
  if (!Array.isArray(given)) return typeof given === "string" ? given : undefined;
  const words = given.map(String);
  return /sh$/.test(words[0] ?? "") && /^-l?c$/.test(words[1] ?? "") ? words[2] : words.map(quoted).join(" ");
}

/** Whether it can run any program, and so reach files that it doesn't name. */
export function isShellLike({ by, shell }: ToolCall): boolean {
  return shell !== undefined || by === undefined;
}

export function leavesBackground({ shell }: ToolCall): boolean {
  return /(?<![&>|])&(?![&>])|\b(nohup|setsid)\b/.test(shell?.line.replace(/'[^']*'|"[^"]*"/g, "") ?? "");
}

export function hasWord(text: string, word: string): boolean {
  if (word.length > LONGEST_WORD) return text.includes(word);
  return new RegExp(`(?<![\\w.-])${escapeRegExp(word)}(?![\\w-]|\\.\\w)`).test(text);
}

/** By the last `depth` names of its path, since the folder that a command runs in is not known. */
export function namesFile(text: string, path: string, depth = 1): boolean {
  const absolute = absolutePath(path);
  if (hasWord(text, absolute.split("/").slice(-depth).join("/"))) return true;
  const patterns = depth > 1 || !text.includes("*") ? [] : text.split(/[\s'"`;|&<>()=@]+/);
  return patterns.some((word) => {
    if (word.length > LONGEST_WORD || !/^[^*]*(\*[^*]*){1,3}$/.test(word) || !/\w/.test(word)) return false;
    return new RegExp(`(^|/)${escapeRegExp(posix.normalize(word)).replaceAll("\\*", "[^/]*")}$`).test(
      absolute,
    );
  });
}

/** The words of each simple command in a line, roughly: quotes are dropped, not heeded. */
export function commandsIn(line: string): string[][] {
  return line.split(/[;&|\n()`]+/).map((part) => {
    const words = part.replace(/['"]/g, "").trim().split(/\s+/);
    const start = words.findIndex(
      (word) => !/^(\w+=.*|-.*|sudo|env|exec|nohup|xargs|then|do|(ba)?sh)$/.test(word),
    );
    return start < 0 ? [] : words.slice(start);
  });
}
