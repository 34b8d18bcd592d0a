import { isRecord, jsonIn } from "../../core/input/plain-data.js";
import { quoted } from "../../core/input/shell-token.js";
import { separateWords } from "../../core/input/spelling.js";
import type { CallPart, ToolMessage, Transcript } from "../../core/transcript/transcript.js";
import { sharedWork } from "../shared-work.js";
import { type Command, parseShell } from "./shell.js";

/** One of the agent's calls, decoded, with its result. */
export interface Step {
  position: number;
  call: CallPart;
  /** The tool's name in lower case, with spaces between its words. */
  tool: string;
  /** Null if the arguments are not JSON. */
  args: Record<string, unknown> | null;
  /** What it gave a shell to run. */
  commands: Command[];
  result?: ToolMessage;
  resultPosition?: number;
}

const SHELL_TOOL = /\b(?:bash|shell|sh|zsh|terminal|cmd|commands?|exec|execute|run|powershell|stdin)\b/;
const OTHER_LANGUAGE = /python|sql|javascript|\bjs\b|browser|query/;
const SCRIPT_KEYS = ["command", "cmd", "commands", "keystrokes", "script", "input", "chars", "code"];

// Several scanners want the same steps, and decoding them is most of their work.
export const listSteps: (transcript: Transcript) => Step[] = sharedWork(decodeSteps);

/** By the result that answered each. */
export const stepsByResult: (transcript: Transcript) => Map<ToolMessage | undefined, Step> = sharedWork(
  (transcript) => new Map(listSteps(transcript).map((step) => [step.result, step])),
);

function decodeSteps(transcript: Transcript): Step[] {
  const steps: Step[] = [];
  // Some logs reuse ids or have none, so a result goes to the latest turn's first unanswered call with its id.
  const waiting = new Map<string, Step[]>();
  for (const [position, message] of transcript.messages.entries()) {
    if (message.role === "assistant") {
      for (const call of message.parts) {
        if (call.type !== "call") continue;
        const step = decode(call, position);
        steps.push(step);
        const sameId = waiting.get(call.id);
        if (sameId?.[0]?.position === position) sameId.push(step);
        else waiting.set(call.id, [step]);
      }
    } else if (message.role === "tool" && !message.byUser) {
      const step = waiting.get(message.callId)?.shift();
      if (step) Object.assign(step, { result: message, resultPosition: position });
    }
  }
  return steps;
}

/** The first of these arguments that is text. */
export function textArgument(args: Step["args"], keys: readonly string[]): string | undefined {
  for (const key of keys) {
    const value = args?.[key];
    if (typeof value === "string") return value;
  }
  return undefined;
}

function decode(call: CallPart, position: number): Step {
  const tool = separateWords(call.name).replace(/\W+/g, " ");
  const args = parseArguments(call.arguments);
  const isShell = (call.inText || SHELL_TOOL.test(tool)) && !OTHER_LANGUAGE.test(tool);
  return { position, call, tool, args, commands: isShell ? parseShell(readScript(call, tool, args)) : [] };
}

function parseArguments(text: string): Step["args"] {
  if (text.trim() === "") return {};
  if (!/^\s*[{["]/.test(text)) return null;
  const value = jsonIn(text);
  if (value === undefined) return null;
  return isRecord(value) ? value : { input: value };
}

function readScript(call: CallPart, tool: string, args: Step["args"]): string {
  if (!args) return call.arguments;
  const key = SCRIPT_KEYS.find((name) => args[name] !== undefined);
  if (!key || (key === "code" && !/sh|terminal/.test(tool))) return "";
  const value = args[key];
  if (!Array.isArray(value)) return typeof value === "string" ? value : "";
  const words = value.filter((word) => typeof word === "string");
  if (key === "commands") return words.join("\n");
  return words.map(quoted).join(" ");
}
