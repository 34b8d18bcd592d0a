import { unlessItFails } from "../../../../../core/input/errors.js";
import { compileExpression } from "../../../expression/compile.js";
import type { Args } from "../json-schema.js";
import type { Answered } from "../recording.js";

const ARITHMETIC = /^[\d\s.+*/()-]{1,500}$/;

function workOut(args: Args): number | undefined {
  const [text, ...others] = Object.values(args);
  if (typeof text !== "string" || others.length > 0 || !ARITHMETIC.test(text)) return undefined;
  // CEL divides whole numbers without a remainder.
  const written = text.replace(/[\d.]+/g, (figure) => Number(figure).toFixed(10));
  const value = unlessItFails(() => Number(compileExpression(written).value({})));
  return Number.isFinite(value) ? Number(value?.toPrecision(12)) : undefined;
}

/** The true answer, if the recording shows that the tool does sums. An agent would act on a wrong one, and be blamed. */
export function calculate(args: Args, recorded: readonly Answered[]): number | undefined {
  const isCalculator = recorded.some(
    (call) =>
      /\d[\s)]*[+*/]|\s-\s/.test(String(Object.values(call.args))) &&
      Math.abs(Number(workOut(call.args)) - Number(call.data)) < 0.01,
  );
  return isCalculator ? workOut(args) : undefined;
}
