import { unlessItFails } from "../../../core/input/errors.js";
import { isRecord } from "../../../core/input/plain-data.js";

export interface WrittenCall {
  name: string;
  arguments: string;
}

/** The object or list that opens at `start`. `value` is undefined if it isn't JSON, and `end` too if it never closes. */
export function jsonAt(text: string, start: number): { value?: unknown; end?: number } {
  let depth = 0;
  let isInString = false;
  let mended = "";
  for (let at = start; at < text.length; at++) {
    const char = text.charAt(at);
    if (isInString && char === "\\") {
      mended += char + text.charAt(++at);
      continue;
    }
    // A line break inside a string is not JSON, but it can mean only one thing.
    mended += isInString && char < " " ? JSON.stringify(char).slice(1, -1) : char;
    if (char === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (char === "{" || char === "[") depth++;
    else if ((char === "}" || char === "]") && --depth === 0)
      return { value: unlessItFails(() => JSON.parse(mended)), end: at + 1 };
  }
  return {};
}

const NAME_KEYS = ["name", "tool", "tool_name", "function", "action"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input", "action_input"];
const WRAPPER_KEYS = ["tool_calls", "tool_call", "function_call", "function"];
const DEEPEST = 4;

/** The calls that a value is, in the shapes that models are trained on. None if it is data. */
export function callsOfJson(value: unknown, tools: readonly string[], depth = 0): WrittenCall[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) {
    const each = value.map((item) => callsOfJson(item, tools, depth + 1));
    return each.every((calls) => calls.length > 0) ? each.flat() : [];
  }
  if (!isRecord(value)) return [];
  const wrapper = WRAPPER_KEYS.find((key) => typeof value[key] === "object");
  if (wrapper) return callsOfJson(value[wrapper], tools, depth + 1);

  const [only, ...others] = Object.keys(value);
  if (only !== undefined && others.length === 0 && tools.includes(only) && isRecord(value[only]))
    return called(only, value[only]);
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  const nameKey =
    NAME_KEYS.find((key) => tools.includes(value[key] as string)) ??
    NAME_KEYS.find(
      (key) => argumentKey !== undefined && argumentKey !== "input" && typeof value[key] === "string",
    );
  if (nameKey === undefined) return [];
  const { [nameKey]: name, ...beside } = value;
  return called(name as string, argumentKey ? value[argumentKey] : beside);
}

function called(name: string, given: unknown): WrittenCall[] {
  // Arguments may be nested too deeply to be written out again.
  const written =
    typeof given === "string" ? given.trim() || "{}" : unlessItFails(() => JSON.stringify(given ?? {}));
  return written === undefined ? [] : [{ name, arguments: written }];
}
