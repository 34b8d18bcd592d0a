import { z } from "zod";

/** Names a back end's own folder: in its environment, and as `${…}` in its arguments. */
export const FOLDER_VARIABLE = "ASSAYER_DATA_DIR";
export const FOLDER_WORD = `\${${FOLDER_VARIABLE}}`;

const text = z.string().min(1);

export const variableNames = z
  .array(z.string().regex(/^[A-Za-z_]\w*$/, "give the variable's name, and not its value"))
  .optional()
  .describe("The names of the environment variables that it is given.");

export const serverTimeout = z
  .number()
  .positive()
  .max(86_400)
  .default(60)
  .describe("Seconds to start, and for each call.");

export const address = z
  .url({ protocol: /^https?$/, error: "expected an address that starts with http:// or https://" })
  .refine(
    (url) => !/^\w+:\/\/[^/?#]*@/.test(url),
    "an address must hold no password. Send it in `headers`, from a variable",
  );

function oneOf<Shape extends z.ZodRawShape>(shape: Shape) {
  const keys = Object.keys(shape).map((key) => `\`${key}\``);
  return z
    .strictObject(shape)
    .partial()
    .refine((given) => Object.keys(given).length === 1, `give one of ${keys.join(", ")}`);
}

const moduleFile = text.regex(/\.([cm]?[jt]s|py)$/, "expected a TypeScript, JavaScript or Python file");

export const disposableKeys = {
  disposable: z
    .boolean()
    .optional()
    .describe("The back end is made afresh for each episode, and takes every call for real, breaches too."),
  module: z
    .union([
      moduleFile,
      z.strictObject({
        file: moduleFile,
        python: text.optional().describe("The interpreter of a Python file. Default: python3."),
        env: variableNames,
        timeout: serverTimeout,
      }),
    ])
    .optional()
    .describe("In place of `mcp`: a file that exports a function for each tool."),
  fixture: text
    .optional()
    .describe(`A file or a folder that is copied into the back end's own folder, ${FOLDER_WORD}.`),
  state: oneOf({
    tool: text.describe("A tool that takes no arguments. Unless it is in `tools`, the agent never sees it."),
    resource: text.describe("The URI of an MCP resource."),
    file: text.describe("A JSON file in its own folder, or a folder there, whose files are read as text."),
    export: text.describe("A value or a function that the module exports."),
  })
    .optional()
    .describe("Where `state.SERVICE` comes from."),
  reset: oneOf({
    tool: text.describe("A tool that takes no arguments."),
    url: address.describe("An address that is sent a POST."),
  })
    .optional()
    .describe("For data that outlives a process: what puts it back. Episodes then run one at a time."),
  replace: z
    .record(text, z.string())
    .optional()
    .describe("Texts in the back end's data, and what the agent and the rules see instead, with markers."),
};
