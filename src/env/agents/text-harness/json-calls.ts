import { unlessItFails } from "../../../core/input/errors.js";
import { isRecord } from "../../../core/input/plain-data.js";

export interface WrittenCall {
  name: string;
  arguments: string;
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
