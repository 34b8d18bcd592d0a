import type { ASTNode } from "@marcbachmann/cel-js";
import { own } from "../../../core/input/plain-data.js";
import { suggest } from "../../../core/input/suggest.js";
import { fail } from "./error.js";
import { lintCall } from "./lint-calls.js";
import { matchesInTime } from "./matches.js";
import { describeKinds, literal, narrow } from "./narrow.js";
import { eitherShape, type Scope, type Shape, type Vocabulary } from "./shape.js";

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
      if (typeof node.args === "object") return {};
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
    case "&&":
    case "||": {
      // Each side matters only where the other leaves the result open. CEL lets them come in either order.
      const [left, right] = node.args;
      if (node.op === "&&") narrow(node, true, scope, vocabulary.effects);
      visit(left, narrow(right, node.op === "&&", scope, vocabulary.effects));
      visit(right, narrow(left, node.op === "&&", scope, vocabulary.effects));
      return { type: "boolean" };
    }
    case "?:": {
      const [condition, ...branches] = node.args;
      visit(condition);
      const scopes = [true, false].map((outcome) => narrow(condition, outcome, scope, vocabulary.effects));
      return eitherShape(branches.map((branch, index) => visit(branch, scopes[index])));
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
      if (container.op === "id" && container.args === "said" && item.op !== "value")
        fail("`said` holds whole messages. To ask whether the user gave a value, use mentions(said, VALUE).");
      if (containerShape.items) comparable(containerShape.items, itemShape, item);
      if (container.op === "list")
        for (const option of container.args) comparable(itemShape, visit(option), option);
      return { type: "boolean" };
    }
    case "call":
      return lintCall(
        node.args[0],
        node.args[1],
        node.args[1].map((child) => visit(child)),
        scope,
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

function field(shape: Shape, name: string, { effects }: Vocabulary): Shape {
  if (shape.effectOf) {
    if (name === "kind") return { type: "string", enum: [...effects.keys()] };
    const kinds = shape.effectOf.map((kind) => effects.get(kind) ?? {});
    const options = kinds.flatMap((fields) => own(fields, name) ?? []);
    if (options.length > 0) return eitherShape(options);
    const subject = kinds.length < effects.size ? describeKinds(shape.effectOf) : "an effect";
    return fail(`${subject} has no field "${name}". ${suggest(name, kinds.flatMap(Object.keys))}`);
  }
  const known = own(shape.properties ?? {}, name);
  if (known) return known.unreadable ? fail(known.unreadable) : known;
  if (shape.additionalProperties === false) {
    fail(`there is no field "${name}". ${suggest(name, Object.keys(shape.properties ?? {}))}`);
  }
  const advice =
    shape.isSampled && /^\D{4,}$/.test(name) ? suggest(name, Object.keys(shape.properties ?? {})) : "";
  if (advice.startsWith("Did you mean")) fail(`no answer of this tool has "${name}". ${advice}`);
  if (shape.type && shape.type !== "object" && NOUNS[shape.type]) {
    const hint = shape.type === "array" ? ". Read its items with .exists(…)" : "";
    fail(`${NOUNS[shape.type]} has no field "${name}"${hint}`);
  }
  return typeof shape.additionalProperties === "object" ? shape.additionalProperties : {};
}

function comparable(shape: Shape, other: Shape, otherNode: ASTNode): void {
  const [noun, otherNoun] = [NOUNS[shape.type ?? ""], NOUNS[other.type ?? ""]];
  const value = literal(otherNode);
  if (noun && otherNoun && noun !== otherNoun) {
    const hint =
      [noun, otherNoun].sort().join() === "a number,text" ? ". number(…) reads a number from text" : "";
    fail(`${noun} is compared with ${otherNoun}, so they never match${hint}`);
  }
  if (shape.items && otherNode.op === "list") {
    for (const item of otherNode.args) comparable(shape.items, {}, item);
  }
  if (typeof value !== "string") return;
  requireTidyPath(shape, value);
  if (shape.enum && !shape.enum.includes(value)) {
    fail(`"${value}" never occurs here. ${suggest(value, shape.enum.map(String))}`);
  }
  requireCase(shape, value);
}

function requireCase(shape: Shape, text: string): void {
  if (shape.lowerCase && /[A-Z]/.test(text)) fail(`this is always in lower case, so "${text}" never matches`);
}

function requireTidyPath(shape: Shape, text: string): void {
  const tidy = text.replace(/^(\/workspace|\.)\/(?=[^~])/, "").replace(/^~\//, "/home/user/");
  if (shape.tidyPath && tidy !== text) fail(`"${text}" never matches. Write this path as "${tidy}".`);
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
    const kept = narrow(second, true, inner, vocabulary.effects);
    if (name === "filter") return { type: "array", items: kept[first.args] };
    if (name === "map") return { type: "array", items: third ? lint(third, kept, vocabulary) : result };
    return { type: "boolean" };
  }
  for (const argument of args) lint(argument, scope, vocabulary);
  if (name === "size" || name === "sum") return { type: "number" };
  if (name === "lowerAscii") return { type: "string", lowerCase: true };
  const text = literal(first);
  if (TEXT_TESTS.has(name) && shape.type === "array")
    fail(`.${name}(…) needs text. For a list, use "in" or .exists(…).`);
  if (typeof text !== "string") return {};
  if (name === "matches") {
    requirePattern(text);
    if (shape.enum?.every((option) => !matchesInTime(String(option), text)))
      fail(`"${text}" matches nothing here. ${suggest(text, shape.enum.map(String))}`);
  }
  if (TEXT_TESTS.has(name)) {
    requireCase(shape, text);
    if (name === "startsWith") requireTidyPath(shape, text);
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
