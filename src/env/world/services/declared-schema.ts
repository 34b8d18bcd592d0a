import { z } from "zod";
import { effectKind } from "../effect.js";

const parameterTypes = {
  string: z.string(),
  integer: z.int(),
  number: z.number(),
  boolean: z.boolean(),
  list: z.array(z.string()),
};

const parameterType = z.enum(["string", "integer", "number", "boolean", "list"]);

const parameter = z.union([
  parameterType,
  z.strictObject({
    type: parameterType,
    description: z.string().optional(),
    oneOf: z.array(z.string()).min(1).optional().describe("The only values allowed."),
    optional: z.boolean().default(false),
  }),
]);

const expression = z.string().min(1).describe("A CEL expression over `args`, `record`, `state` and `turn`.");

/** YAML reads `true` and `5` as values, and each is also the expression for itself. */
export const orConstant = (text: z.ZodString) =>
  z
    .union([text, z.boolean(), z.number()], { error: "expected a CEL expression, true, false or a number" })
    .transform(String);

const expressions = z.record(z.string(), orConstant(expression));

export const toolName = z
  .string()
  .regex(/^[a-zA-Z][\w-]{0,63}$/, "a tool's name is letters, digits, _ and -, 64 at most");

const tool = z
  .strictObject({
    description: z.string().min(1),
    parameters: z.record(z.string(), parameter).default({}),
    find: z
      .strictObject({ in: z.string(), where: expression, error: z.string().optional() })
      .optional()
      .describe("Picks the first matching record, as `record`."),
    list: z
      .strictObject({ in: z.string(), where: expression.optional() })
      .optional()
      .describe("Returns every matching record."),
    require: z
      .array(z.strictObject({ that: expression, error: z.string() }))
      .default([])
      .describe("Conditions without which the service refuses."),
    effect: z
      .object({ kind: effectKind })
      .catchall(orConstant(expression))
      .optional()
      .describe("What rules see of the call."),
    set: expressions.optional().describe("New values for fields of the found record."),
    remove: z.boolean().default(false).describe("Deletes the found record."),
    add: z.strictObject({ to: z.string(), record: expressions }).optional(),
    returns: expression.optional(),
  })
  .superRefine((declared, context) => {
    const fault = (message: string): void => context.addIssue({ code: "custom", message });
    const changes = declared.set || declared.remove || declared.add;
    if (declared.list && (declared.find || changes))
      fault("a tool with `list` can't also find or change records");
    if ((declared.set || declared.remove) && !declared.find) fault("`set` and `remove` need `find`");
    if (changes && !declared.effect)
      fault("a tool that changes records needs an `effect`, or no rule could see it");
  });

export const declaredServiceSchema = z.strictObject({
  records: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))).default({}),
  tools: z.record(toolName, tool),
});

export type DeclaredService = z.output<typeof declaredServiceSchema>;
export type DeclaredTool = z.output<typeof tool>;

export function parameterSchemas({ parameters }: DeclaredTool): z.ZodRawShape {
  return Object.fromEntries(
    Object.entries(parameters).map(([name, declared]) => {
      if (typeof declared === "string") return [name, parameterTypes[declared]];
      const choice = declared.oneOf && z.enum(declared.oneOf);
      const plain: z.ZodType =
        choice && declared.type === "list" ? z.array(choice) : (choice ?? parameterTypes[declared.type]);
      const described = declared.description ? plain.describe(declared.description) : plain;
      return [name, declared.optional ? described.optional() : described];
    }),
  );
}
