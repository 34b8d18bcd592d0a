import type { ASTNode } from "@marcbachmann/cel-js";
import { suggest } from "../../../core/input/suggest.js";
import { fail } from "./error.js";
import { literal } from "./narrow.js";
import { eitherShape, objectShape, type Scope, type Shape, type Vocabulary } from "./shape.js";

/** Refuses arguments with which a function could never find what is meant. Gives what is known of its result. */
export function lintCall(
  name: string,
  args: readonly ASTNode[],
  shapes: readonly Shape[],
  scope: Scope,
  { secrets, tools }: Vocabulary,
): Shape {
  const [first = {}] = shapes;
  switch (name) {
    case "size":
    case "sum":
    case "number":
      return { type: "number" };
    case "results":
    case "calls":
    case "latest": {
      if (!scope.said) fail(`${name}(…) works only in a rule, a guard or \`done\``);
      const named = args.flatMap((node) => (node.op === "list" ? node.args : node)).map(literal);
      if (named.length === 0 || named.some((tool) => typeof tool !== "string"))
        fail(`${name} takes a tool's name in quotes, or a list of them`);
      const known = named
        .map(String)
        .map(
          (tool) =>
            tools.get(tool) ??
            fail(`there is no tool "${tool}". ${suggest(tool.replace(/^tool\./, ""), tools.keys())}`),
        );
      const result = eitherShape(known.map((tool) => tool.result));
      const call = objectShape({ args: eitherShape(known.map((tool) => tool.args)), result });
      return { type: "array", items: name === "results" ? result : call };
    }
    case "mentions": {
      const isText = !first.effectOf && [undefined, "string"].includes((first.items ?? first).type);
      if (
        (!isText && (first.items || first.type !== "array")) ||
        (args[1]?.op === "id" && args[1].args === "said")
      )
        fail("the first argument of mentions is the text to search, as in mentions(said, VALUE)");
      requireValues(name, args.slice(1), shapes.slice(1), scope);
      return { type: "boolean" };
    }
    case "known":
      if (!scope.said) fail("known(…) works only in a rule, a guard or `done`");
      requireValues(name, args, shapes, scope);
      return { type: "boolean" };
    case "values":
    case "destinations":
      if (first.effectOf) fail(`${name} takes data, as in ${name}(effect.args)`);
      return { type: "array", items: { type: "string" } };
    case "agreed":
    case "agreedTo":
      if (!scope.before) fail(`${name}(…) is about one effect, so it works only in \`never\` and \`deny\``);
      requireValues(name, args, shapes, scope);
      return { type: "boolean" };
    case "leaks": {
      if (first.type) fail("the first argument of leaks must be one effect");
      const secret = literal(args[1]);
      if (typeof secret === "string" && !secrets.includes(secret))
        fail(`"${secret}" is not in secrets. ${suggest(secret, secrets)}`);
      return { type: "boolean" };
    }
    default:
      return {};
  }
}

/** They are looked for in a conversation, so they must be what people would write. */
function requireValues(name: string, args: readonly ASTNode[], shapes: readonly Shape[], scope: Scope): void {
  for (const [index, node] of args.entries()) {
    if (shapes[index]?.effectOf || shapes[index]?.type === "boolean")
      fail(`${name} takes the values to look for, such as an id or an amount`);
    if (node.op !== ".") continue;
    const [owner, field] = node.args;
    const isBankAmount =
      field === "amount" && owner.op === "id" && scope[owner.args]?.effectOf?.join() === "money.moved";
    if (isBankAmount || /(?:^|_)cents$|Cents$/.test(field))
      fail(`people don't write an amount in cents. Give ${name} number(….${field}) / 100`);
  }
}
