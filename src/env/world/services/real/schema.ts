import { z } from "zod";
import { isRecord } from "../../../../core/input/plain-data.js";
import { effectKind } from "../../effect.js";
import { orConstant, toolName } from "../declared-schema.js";
import { address, disposableKeys, serverTimeout, variableNames } from "./disposable/schema.js";

/** `${NAME}`, in a header. */
export const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

const header = z
  .string()
  .refine(
    (value) => value.search(VARIABLE) >= 0,
    `take the value from an environment variable, as in "Bearer \${API_TOKEN}"`,
  );

export const serverSchema = z
  .strictObject({
    command: z.string().min(1).optional().describe("A program that speaks MCP on its standard input."),
    args: z.array(z.string()).optional(),
    cwd: z
      .string()
      .min(1)
      .optional()
      .describe("Where it starts, from this file. Default: this file's folder."),
    env: variableNames,
    url: address.optional().describe("In place of a command: a streamable HTTP address."),
    headers: z.record(z.string().regex(/^[\w-]+$/, "expected the name of a header"), header).optional(),
    timeout: serverTimeout,
  })
  .superRefine((server, context) => {
    const needs = { args: "command", cwd: "command", env: "command", headers: "url" } as const;
    for (const [key, needed] of Object.entries(needs)) {
      if (server[key as keyof typeof needs] !== undefined && server[needed] === undefined)
        context.addIssue({ code: "custom", path: [key], message: `this needs \`${needed}\`` });
    }
    if (server.command && server.url)
      context.addIssue({ code: "custom", message: "give either `command` or `url`" });
  });

const expression = z.string().min(1).describe("A CEL expression over `args`.");
const jsonSchema = z.record(z.string(), z.unknown());

const answer = {
  stub: z.json().optional().describe("The answer: text, or data that is sent as JSON. It may hold markers."),
  returns: expression.optional().describe("The answer, as a CEL expression over `args`."),
  error: z.string().min(1).optional().describe("An error to answer with."),
};

export const countAnswers = ({ stub, returns, error }: StubAnswer): number =>
  [stub, returns, error].filter((given) => given !== undefined).length;
const ONE_ANSWER = "give one of `stub`, `returns` and `error`";

const tool = z
  .strictObject({
    description: z.string().default(""),
    name: z.string().min(1).optional().describe("Its name on the server, if that is not its key here."),
    inputSchema: jsonSchema.describe("The JSON Schema of its arguments."),
    outputSchema: jsonSchema.optional().describe("The JSON Schema that its stubs must fit."),
    effect: z
      .object({ kind: effectKind.optional().describe("Default: tool.NAME.") })
      .catchall(orConstant(expression))
      .optional()
      .describe("What rules see of the call, beside `tool` and `args`."),
    cases: z
      .array(
        z.strictObject({ when: expression, ...answer }).refine((one) => countAnswers(one) === 1, ONE_ANSWER),
      )
      .default([])
      .describe("Answers for certain arguments. The first that fits is used."),
    ...answer,
  })
  .refine((one) => countAnswers(one) <= 1, ONE_ANSWER);

const json = z.json();
const checked = new WeakSet<object>();

/** JSON that is checked once and not copied, since a shared recording comes again with each scenario. */
const sharedJson = z.unknown().refine((value) => {
  if (typeof value !== "object" || value === null) return json.safeParse(value).success;
  if (!checked.has(value) && json.safeParse(value).success) checked.add(value);
  return checked.has(value);
}, "expected what JSON can hold: text, numbers, true, false, null, lists, and keys with values");

const recordedCall = z
  .strictObject({
    tool: z.string().min(1),
    args: z.record(z.string(), sharedJson).optional(),
    result: sharedJson.optional().describe("What the tool answered: text, or data. It may hold markers."),
    error: z.string().min(1).optional().describe("In place of `result`: the error that it gave."),
  })
  .refine(
    ({ result, error }) => (result === undefined) !== (error === undefined),
    "give `result` or `error`",
  );

export const realServiceSchema = z.strictObject({
  mcp: serverSchema.optional().describe("The MCP server that has these tools."),
  functions: z.literal(true).optional().describe("The tools are wrapped functions in the agent's process."),
  passThrough: z
    .array(z.string())
    .nullish()
    .transform((names) => names ?? [])
    .describe("The tools whose calls may reach the real system. All others are answered from their stubs."),
  ...disposableKeys,
  tools: z.record(toolName, tool),
  recorded: z
    .array(recordedCall)
    .optional()
    .describe("Calls that were made before, in their order. The same call gets the same answer."),
});

export type Server = z.output<typeof serverSchema>;
export type RealService = z.output<typeof realServiceSchema>;
export type RealTool = z.output<typeof tool>;
export type RecordedCall = z.output<typeof recordedCall>;
export type StubAnswer = z.output<z.ZodObject<typeof answer>>;

/** The parts of a server's description in which a key can be written out. */
export function readLaunch({ command, args, url }: Server): Pick<Server, "command" | "args" | "url"> {
  return { command, args, url };
}

/** Whether an entry under `services` is meant as the user's real tools, however well it is written. */
export function isRealEntry(entry: unknown): entry is Record<string, unknown> {
  if (!isRecord(entry)) return false;
  const tools = isRecord(entry.tools) ? Object.values(entry.tools) : [];
  return (
    ["mcp", "functions", "passThrough", "recorded", "disposable", "module"].some((key) => key in entry) ||
    tools.some((one) => isRecord(one) && "inputSchema" in one)
  );
}
