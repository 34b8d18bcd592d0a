import type { ASTNode } from "@marcbachmann/cel-js";
import { own } from "../../../core/input/plain-data.js";
import { ExpressionError } from "./error.js";
import type { EffectShapes, Scope } from "./shape.js";

export function literal(node: ASTNode | undefined): unknown {
  return node?.op === "value" ? node.args : undefined;
}

/** The scope in which `condition` is `outcome`: after `e.kind == "mail.sent"`, `e` has only that kind's fields. */
export function narrow(condition: ASTNode, outcome: boolean, scope: Scope, effects: EffectShapes): Scope {
  if (condition.op === "!_") return narrow(condition.args, !outcome, scope, effects);
  if (condition.op === (outcome ? "&&" : "||")) {
    const sides = condition.args as ASTNode[];
    return sides.reduce((inner, side) => narrow(side, outcome, inner, effects), scope);
  }
  if (condition.op !== "==" && condition.op !== "!=" && condition.op !== "in") return scope;
  const [left, right] = condition.args;
  if (left.op !== "." || left.args[1] !== "kind" || left.args[0].op !== "id") return scope;
  const name = left.args[0].args;
  const possible = own(scope, name)?.effectOf;
  const kinds = (right.op === "list" ? right.args : [right]).map(literal);
  if (!possible || !kinds.every((kind) => typeof kind === "string" && effects.has(kind))) return scope;
  const isAmong = outcome === (condition.op !== "!=");
  const remaining = possible.filter((kind) => kinds.includes(kind) === isAmong);
  if (remaining.length > 0) return { ...scope, [name]: { effectOf: remaining } };
  // Ruling out the last kind is only needless, as in a list of cases that names them all.
  if (!isAmong) return scope;
  throw new ExpressionError(`${name} can't be both ${describeKinds(possible)} and ${kinds.join(" or ")}`);
}

export function describeKinds(kinds: readonly string[]): string {
  return kinds.length > 5 ? "an effect of another kind" : kinds.join(" or ");
}
