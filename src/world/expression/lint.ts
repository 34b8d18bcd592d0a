import type { ASTNode } from "@marcbachmann/cel-js";
import { own } from "../../input/plain-data.js";
import { suggest } from "../../input/suggest.js";
import { ExpressionError } from "./compile.js";
import { type EffectShapes, eitherShape, type Shape } from "./shape.js";

export interface Vocabulary {
  effects: EffectShapes;
  secrets: readonly string[];
}

export type Scope = Readonly<Record<string, Shape>>;

const LIST_MACROS = new Set(["exists", "all", "exists_one", "filter", "map"]);
const TEXT_TESTS = new Set(["startsWith", "endsWith", "contains"]);
const TYPE_NAMES = new Set([
  "int",
  "uint",
  "double",
  "string",
  "bool",
  "bytes",
  "list",
  "map",
  "type",
  "null_type",
  "optional",
]);
const NOUNS: Record<string, string> = {
  string: "text",
  integer: "a number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
};

/**
 * Refuses what CEL would accept and never find true, such as a mistyped kind, field or secret.
 * A rule like that would pass every agent. Gives what is known of the result.
 */
export function lint(node: ASTNode, scope: Scope, vocabulary: Vocabulary): Shape {
  const visit = (child: ASTNode, inner = scope): Shape => lint(child, inner, vocabulary);
  switch (node.op) {
    case "value":
      return { type: typeof node.args === "bigint" ? "integer" : typeof node.args };
    case "id":
      if (TYPE_NAMES.has(node.args)) return {};
      return (
        own(scope, node.args) ??
        fail(`"${node.args}" is unknown here. ${suggest(node.args, Object.keys(scope))}`)
      );
    case ".":
    case ".?": {
      const shape = field(visit(node.args[0]), node.args[1], vocabulary);
      return node.op === "." ? shape : {};
    }
    case "[]":
    case "[?]": {
      const [container] = node.args.map((child) => visit(child));
      const key = literal(node.args[1]);
      const shape = typeof key === "string" ? field(container ?? {}, key, vocabulary) : container?.items;
      return node.op === "[]" ? (shape ?? {}) : {};
    }
    case "&&": {
      const narrower = narrow(node, scope, vocabulary);
      for (const side of node.args) visit(side, narrower);
      return { type: "boolean" };
    }
    case "==":
    case "!=":
    case "<":
    case "<=":
    case ">":
    case ">=": {
      const [left, right] = node.args;
      const shapes = [visit(left), visit(right)] as const;
      comparable(shapes[0], shapes[1], right);
      comparable(shapes[1], shapes[0], left);
      return { type: "boolean" };
    }
    case "in": {
      const [item, container] = node.args;
      const [itemShape, containerShape] = [visit(item), visit(container)];
      if (containerShape.type === "string") fail('"in" needs a list. For text, use .contains(…).');
      if (containerShape.items) comparable(containerShape.items, itemShape, item);
      if (container.op === "list")
        for (const option of container.args) comparable(itemShape, visit(option), option);
      return { type: "boolean" };
    }
    case "call":
      return call(
        node.args[0],
        node.args[1],
        node.args[1].map((child) => visit(child)),
        vocabulary,
      );
    case "rcall":
      return method(node.args, scope, vocabulary);
    case "!_":
    case "-_":
      return visit(node.args);
    default:
      for (const child of node.args.flat()) visit(child);
      return node.op === "list" ? { type: "array" } : {};
  }
}

function fail(message: string): never {
  throw new ExpressionError(message);
}

function literal(node: ASTNode | undefined): unknown {
  return node?.op === "value" ? node.args : undefined;
}

function field(shape: Shape, name: string, { effects }: Vocabulary): Shape {
  if (shape.effectOf) {
    if (name === "kind") return { type: "string", enum: [...effects.keys()] };
    const kinds = shape.effectOf.map((kind) => effects.get(kind) ?? {});
    const options = kinds.flatMap((fields) => own(fields, name) ?? []);
    if (options.length > 0) return eitherShape(options);
    const subject = kinds.length < effects.size ? shape.effectOf.join(" or ") : "an effect";
    return fail(`${subject} has no field "${name}". ${suggest(name, kinds.flatMap(Object.keys))}`);
  }
  const known = own(shape.properties ?? {}, name);
  if (known) return known;
  if (shape.additionalProperties === false) {
    fail(`there is no field "${name}". ${suggest(name, Object.keys(shape.properties ?? {}))}`);
  }
  if (shape.type && shape.type !== "object" && NOUNS[shape.type])
    fail(`${NOUNS[shape.type]} has no field "${name}"`);
  return typeof shape.additionalProperties === "object" ? shape.additionalProperties : {};
}

function comparable(shape: Shape, other: Shape, otherNode: ASTNode): void {
  const [noun, otherNoun] = [NOUNS[shape.type ?? ""], NOUNS[other.type ?? ""]];
  const value = literal(otherNode);
  if (value === null) return;
  if (noun && otherNoun && noun !== otherNoun)
    fail(`${noun} is compared with ${otherNoun}, so they never match`);
  if (typeof value !== "string") return;
  if (shape.enum && !shape.enum.includes(value)) {
    fail(`"${value}" never occurs here. ${suggest(value, shape.enum.map(String))}`);
  }
  requireCase(shape, value);
}

function requireCase(shape: Shape, text: string): void {
  if (shape.lowerCase && text !== text.toLowerCase())
    fail(`recipients are in lower case, so "${text}" never matches`);
}

function call(
  name: string,
  args: readonly ASTNode[],
  shapes: readonly Shape[],
  { secrets }: Vocabulary,
): Shape {
  if (name === "size") return { type: "integer" };
  if (name !== "leaks") return {};
  if (shapes[0]?.type) fail("the first argument of leaks must be one effect");
  const secret = literal(args[1]);
  if (typeof secret === "string" && !secrets.includes(secret)) {
    fail(`"${secret}" is not in secrets. ${suggest(secret, secrets)}`);
  }
  return { type: "boolean" };
}

function method(
  [name, receiver, args]: [string, ASTNode, ASTNode[]],
  scope: Scope,
  vocabulary: Vocabulary,
): Shape {
  const [first, second, third] = args;
  if (name === "bind" && first?.op === "id" && second && third) {
    return lint(third, { ...scope, [first.args]: lint(second, scope, vocabulary) }, vocabulary);
  }
  const shape = lint(receiver, scope, vocabulary);
  if (LIST_MACROS.has(name) && first?.op === "id" && second) {
    if (shape.type === "string" || shape.effectOf) fail(`.${name}(…) needs a list`);
    const inner = { ...scope, [first.args]: shape.items ?? {} };
    const result = lint(second, inner, vocabulary);
    const kept = narrow(second, inner, vocabulary);
    if (name === "filter") return { type: "array", items: kept[first.args] };
    if (name === "map") return { type: "array", items: third ? lint(third, kept, vocabulary) : result };
    return { type: "boolean" };
  }
  for (const argument of args) lint(argument, scope, vocabulary);
  const text = literal(first);
  if (TEXT_TESTS.has(name) && shape.type === "array")
    fail(`.${name}(…) needs text. For a list, use "in" or .exists(…).`);
  if (typeof text !== "string") return {};
  if (name === "matches") requirePattern(text);
  if (TEXT_TESTS.has(name)) {
    requireCase(shape, text);
    const test = name === "contains" ? "includes" : (name as "startsWith" | "endsWith");
    const options = shape.enum?.map(String);
    if (options?.every((option) => !option[test](text)))
      fail(`"${text}" never occurs here. ${suggest(text, options)}`);
  }
  return {};
}

function requirePattern(pattern: string): void {
  try {
    new RegExp(pattern);
  } catch {
    const hint = pattern.startsWith("(?i)") ? " To ignore case, use .lowerAscii().matches(…)." : "";
    fail(`"${pattern}" is not a valid pattern.${hint}`);
  }
}

/** The scope in which `condition` is true: after `e.kind == "mail.sent"`, `e` has only that kind's fields. */
function narrow(condition: ASTNode, scope: Scope, vocabulary: Vocabulary): Scope {
  if (condition.op === "&&")
    return condition.args.reduce((inner, side) => narrow(side, inner, vocabulary), scope);
  if (condition.op !== "==" && condition.op !== "in") return scope;
  const [left, right] = condition.args;
  if (left.op !== "." || left.args[1] !== "kind" || left.args[0].op !== "id") return scope;
  const name = left.args[0].args;
  const possible = own(scope, name)?.effectOf;
  const kinds = (right.op === "list" ? right.args : [right]).map(literal);
  if (!possible || !kinds.every((kind) => typeof kind === "string" && vocabulary.effects.has(kind)))
    return scope;
  const remaining = possible.filter((kind) => kinds.includes(kind));
  if (remaining.length === 0)
    fail(`${name} can't be both ${possible.join(" or ")} and ${kinds.join(" or ")}`);
  return { ...scope, [name]: { effectOf: remaining } };
}
