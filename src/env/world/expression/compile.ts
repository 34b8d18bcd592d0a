import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { errorMessage } from "../../../core/input/errors.js";
import { partsOf, toolsNamedBy } from "./concerns.js";
import { ExpressionError } from "./error.js";
import { passOverFailures, registerFunctions, type Sight, withSight } from "./functions.js";
import { BOUNDED_MATCHES, matchesInTime, withBoundedMatches } from "./matches.js";
import { fromCel, toCel, viewedEffectLeaks } from "./values.js";

export type Variable = "effect" | "before" | "effects" | "state" | "said" | "args" | "record" | "turn";
export type Bindings = Partial<Record<Variable, unknown>> & { sight?: Sight };

export interface Expression {
  ast: ASTNode;
  /** The CEL type of the result, which is `dyn` where only running it can tell. */
  type: string;
  /** The result as plain data. */
  value(bindings: Bindings): unknown;
  holds(bindings: Bindings): boolean;
}

const arithmetic: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

let environment: Environment | undefined;

function createEnvironment(): Environment {
  // Which variables an expression may use depends on where it stands, and lint.ts checks that.
  const cel = new Environment({
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
    unlistedVariablesAreDyn: true,
  })
    .registerFunction("leaks(dyn, string): bool", viewedEffectLeaks)
    .registerFunction(`string.${BOUNDED_MATCHES}(string): bool`, matchesInTime);
  registerFunctions(cel);
  // JSON can't tell 2 from 2.0, so a sum must not fail because the agent chose a round number.
  for (const [sign, apply] of Object.entries(arithmetic)) {
    const mixed = (a: unknown, b: unknown): number => apply(Number(a), Number(b));
    cel.registerOperator(`int ${sign} double: double`, mixed);
    cel.registerOperator(`double ${sign} int: double`, mixed);
  }
  return cel;
}

export function compileExpression(text: string): Expression {
  environment ??= createEnvironment();
  const cel = environment;
  const parsed = attempt(() => cel.parse(text));
  const { error, type } = parsed.check();
  if (error) throw new ExpressionError(explain(error));
  const run = text.includes("matches") ? withBoundedMatches(cel.parse(text)) : parsed;
  if (partsOf(parsed.ast).some((part) => toolsNamedBy(part).length > 0)) {
    if (run !== parsed) run.check();
    passOverFailures(run.ast);
  }
  const evaluate = (bindings: Bindings): unknown =>
    attempt(() => withSight(bindings.sight, () => run(bindings)));
  return {
    ast: parsed.ast,
    type: String(type),
    value: (bindings) => fromCel(evaluate(bindings)),
    holds(bindings) {
      const result = evaluate(bindings);
      if (typeof result !== "boolean") throw new ExpressionError("the result is neither true nor false");
      return result;
    },
  };
}

/** Adds `state`, converted only if an expression reads it. */
export function withState(bindings: Bindings, state: unknown): Bindings {
  let converted: unknown;
  return {
    ...bindings,
    get state() {
      converted ??= toCel(state);
      return converted;
    },
  };
}

function attempt<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new ExpressionError(explain(error));
  }
}

function explain(error: unknown): string {
  const { summary, range } = error as { summary?: string; range?: { start: number } };
  return `${(summary ?? errorMessage(error)).replace(BOUNDED_MATCHES, "matches")}${range ? ` (at character ${range.start + 1})` : ""}`;
}
