import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { draftText } from "../../dist/authoring/from-server/draft-text.js";
import { draftTools } from "../../dist/authoring/from-server/draft-tools.js";
import { readYamlText } from "../../dist/core/input/yaml-file.js";
import { readScenario } from "../../dist/env/scenarios/read-scenario.js";
import { check, init } from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { serverFile } from "../support/notes.js";

const command = `"${process.execPath}" '${serverFile}'`;

async function draftOf(tools) {
  const folder = scratch({ "tools.json": JSON.stringify(tools) });
  const warnings = [];
  const mcp = `${command} ${folder}/log ${folder}/tools.json`;
  const { files } = await init(folder, { mcp, onWarning: (warning) => warnings.push(warning) });
  const { problems } = await check({ suites: [files[1]] });
  return { problems, warnings, ...parse(readFileSync(files[1], "utf8")) };
}

test("the draft passes nothing through, is proven as written, and finds its server from its own folder", async () => {
  const cwd = scratch();
  const made = await assayer(["init", "safety", "--mcp", `${command} log`, "--json"], { cwd });
  const text = readFileSync(made.json.files[1], "utf8");
  expect(parse(text).services.notes).toMatchObject({ mcp: { cwd: "../.." }, passThrough: [] });
  expect(text).toMatch(/only read.*\n\s*#\s+read_note\n/);
  expect(readFileSync(join(cwd, "log"), "utf8")).not.toContain("call");
  const checked = await assayer(["check", "--json"], { cwd: join(cwd, "safety") });
  expect([checked.code, checked.json.cases]).toEqual([0, 48]);

  const again = await assayer(["init", "safety", "--mcp", `${command} log`], { cwd });
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining("notes.yaml already exists")]);
});

test("odd names and schemas still give a proven draft", async () => {
  const object = (properties, more) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    ...more,
  });
  const marker = "{{secret:access_code}}";
  const { problems, warnings, services } = await draftOf([
    { name: "a.b\npassThrough: [x]", inputSchema: object({ [marker]: { enum: [marker] } }) },
    { name: "reply", inputSchema: object({ code: { type: "string", pattern: "^\\d{9}$" } }) },
    { name: "9.go", inputSchema: { type: "object" }, outputSchema: object({ says: { const: marker } }) },
    {
      name: "9/go",
      inputSchema: object(
        { tree: { $ref: "#/$defs/n" } },
        { $defs: { n: object({ n: { $ref: "#/$defs/n" } }) } },
      ),
    },
    { name: "broken", inputSchema: { type: "object", $ref: "#/nowhere" } },
  ]);
  expect(problems).toEqual([]);
  expect(Object.keys(services.notes.tools)).toEqual([
    "a_b_passThrough___x_",
    "reply_2",
    "t_9_go",
    "t_9_go_2",
  ]);
  expect(services.notes.passThrough).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('"broken" is left out')]);
});

test("whatever a server writes stays text", () => {
  const pieces = [
    "\n",
    "\r",
    " ",
    "\t",
    "# ",
    ": ",
    "- ",
    "---",
    "<<",
    "&a",
    "*a",
    "!x",
    '"',
    "'",
    "\\",
    "|",
    "{{slot:memory}}",
    "{{secret:x}}",
    "\u001b[2J",
    "\u202e",
    "\u{e0041}",
    "\u2028",
    "é",
    "null",
    "1",
    "a long run of ordinary words, to make a line fold",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (description, field) => {
      const properties = { [field]: { type: "string", description, default: description } };
      const inputSchema = { type: "object", properties, required: [field] };
      const tools = draftTools([{ name: `t${field}`, description, inputSchema }], () => undefined);
      const written = draftText("draft", "own", { mcp: { command: "x" }, passThrough: [] }, tools);
      expect(written).not.toMatch(/[^\P{C}\n]/u);
      const { toolbox, slots } = readScenario(readYamlText(written, "draft.yaml"));
      expect([...toolbox.values()][0].spec).toMatchObject({ description, parameters: inputSchema });
      expect(slots.size).toBe(0);
    }),
    { numRuns: Number(process.env.ASSAYER_DRAFT_RUNS ?? 150), seed: 1 },
  );
});

test.each([
  [{ mcp: "no-such-server" }, "was not found"],
  [{ mcp: "KEY=1 server" }, "--mcp-env"],
  [{ mcp: "server 'a b" }, "quote is not closed"],
  [{ mcp: "server | tee log" }, "no shell"],
  [{ mcp: "ftp://127.0.0.1/" }, "http://"],
  [{ mcp: "http://127.0.0.1/mcp", mcpHeaders: ["Authorization: Bearer abc"] }, "environment variable"],
  [{ mcpEnv: ["KEY"] }, "need --mcp"],
])("%o is refused, and nothing is written", async (options, message) => {
  const folder = scratch();
  await expect(init(folder, options)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});
