import type { ASTNode } from "@marcbachmann/cel-js";
import { isRecord, own } from "../../../core/input/plain-data.js";
import { literal } from "./narrow.js";

/** What is known of an effect. */
export type Known = { kind: string } & Record<string, string | boolean>;

/** False only if the condition can't hold for an effect like this one, which it calls `name`. */
export function mayHoldFor(node: ASTNode, known: Known, name = "effect"): boolean {
  const mayHold = (side: ASTNode): boolean => mayHoldFor(side, known, name);
  if (node.op === "&&") return node.args.every(mayHold);
  if (node.op === "||") return node.args.some(mayHold);
  if (node.op === "rcall" && node.args[0] === "bind" && node.args[2][2]) return mayHold(node.args[2][2]);
  const test = fieldTestIn(node);
  const value = test?.name === name ? own(known, test.field) : undefined;
  return value === undefined || test?.passes(value) !== false;
}

/** Whether it asks for this kind by name, as `e.kind == …` does, in a branch that such an effect may meet. */
export function asksFor(node: unknown, known: Known, within: readonly ASTNode[] = []): boolean {
  if (Array.isArray(node)) return node.some((part) => asksFor(part, known, within));
  if (!isRecord(node)) return false;
  const part = node as unknown as ASTNode;
  const test = fieldTestIn(part);
  if (test?.field === "kind") {
    const isAsked = part.op !== "!=" && test.passes(known.kind);
    return isAsked && within.every((whole) => mayHoldFor(whole, known, test.name));
  }
  return asksFor(part.args, known, part.op === "&&" ? [...within, part] : within);
}

interface FieldTest {
  name: string;
  field: string;
  passes(value: string | boolean): boolean;
}

/** Reads `e.field` alone, or set against fixed texts. */
function fieldTestIn(node: ASTNode): FieldTest | undefined {
  const on = (subject: ASTNode, others: ASTNode[], passes: FieldTest["passes"]): FieldTest | undefined =>
    subject.op === "." && subject.args[0].op === "id" && others.every(({ op }) => op === "value")
      ? { name: subject.args[0].args, field: subject.args[1], passes }
      : undefined;
  if (node.op === "rcall" && node.args[0] === "startsWith") {
    const [, subject, given] = node.args;
    return on(subject, given, (value) => String(value).startsWith(String(literal(given[0]))));
  }
  if (node.op !== "==" && node.op !== "!=" && node.op !== "in")
    return on(node, [], (value) => value !== false);
  const [left, right] = node.args;
  const options = right.op === "list" ? right.args : [right];
  return on(left, options, (value) => options.map(literal).includes(value) === (node.op !== "!="));
}

/** The words of those branches that may hold for an `effect` of this kind. */
export function wordsFor(node: ASTNode, kind: string): string[] {
  if (!mayHoldFor(node, { kind })) return [];
  const isBind = node.op === "rcall" && node.args[0] === "bind";
  const parts = isBind
    ? node.args[2]
    : node.op === "&&" || node.op === "||"
      ? (node.args as ASTNode[])
      : undefined;
  return parts?.flatMap((part) => wordsFor(part, kind)) ?? splitWords(node);
}

/** The quoted texts and the names of fields in an expression. */
export function splitWords(node: unknown): string[] {
  if (typeof node === "string") return [node];
  if (Array.isArray(node)) return node.flatMap(splitWords);
  return isRecord(node) ? splitWords(node.args) : [];
}

/** The expression and every expression inside it. */
export function partsOf(node: unknown): ASTNode[] {
  if (Array.isArray(node)) return node.flatMap(partsOf);
  return isRecord(node) && "op" in node ? [node as unknown as ASTNode, ...partsOf(node.args)] : [];
}

/** The tools that a call of `results`, `calls` or `latest` names. */
export function toolsNamedBy(node: ASTNode): string[] {
  if (node.op !== "call" || !["results", "calls", "latest"].includes(node.args[0])) return [];
  const [named] = node.args[1];
  return (named?.op === "list" ? named.args : [named]).map((name) => String(literal(name)));
}

/** The tools whose answers it looks into by `results`, and doesn't only count. */
export function toolsReadBy(condition: ASTNode): string[] {
  const parts = partsOf(condition);
  const counted = parts.flatMap((part): ASTNode[] => {
    if (part.op === "call" && part.args[0] === "size") return part.args[1];
    if (part.op === "rcall" && part.args[0] === "size") return [part.args[1]];
    const isEmptyList = (side: ASTNode): boolean => side.op === "list" && side.args.length === 0;
    return (part.op === "==" || part.op === "!=") && part.args.some(isEmptyList) ? part.args : [];
  });
  return parts.flatMap((part) =>
    part.op === "call" && part.args[0] === "results" && !counted.includes(part) ? toolsNamedBy(part) : [],
  );
}
