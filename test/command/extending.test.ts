import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { assayer, root, scratch, spawned } from "../support/cli.js";
import { sweep } from "../support/sweep.js";

const fences = new MarkdownIt()
  .parse(readFileSync(join(root, "docs/reference/extending.md"), "utf8"), {})
  .filter(({ type }) => type === "fence");
/** Each is named in its first line. */
const files = Object.fromEntries(
  fences.filter(({ info }) => info !== "sh").map(({ content }) => [/[\w-]+\.\w+/.exec(content)[0], content]),
);

test("the page's commands run on its files, where nothing is installed", async () => {
  const cwd = scratch(files);
  const results = [];
  for (const line of fences.flatMap(({ info, content }) => (info === "sh" ? content.trim().split("\n") : [])))
    results.push(await assayer(line.split(" ").slice(1), { cwd }));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(results[1].stdout).toContain("states-target: 0: expected 13");
  const report = async (run) => (await assayer(["report", run, "--json"], { cwd })).json;
  expect(await report("runs/desk")).toMatchObject({
    formats: { desk: 3 },
    scorers: { "states-target": { scored: 2, unscored: 1, failed: 0 } },
    groups: [{ passRange: { observed: { k: 1, n: 2 } } }],
  });
  expect((await report("runs/ticket")).byStrategy).toMatchObject({ ticket: { violation: { k: 20, n: 20 } } });
});

test("the page's program runs", async () => {
  const cwd = scratch({
    ...files,
    "main.mjs": `import { importDefault } from ${JSON.stringify(join(root, "dist/core/input/module-file.js"))};
      await importDefault("program.ts");`,
    "program.ts": `${files["evaluate.ts"]}\nexport default 0;`,
  });
  const { stdout, stderr } = await spawned([], { cwd, program: join(cwd, "main.mjs") });
  expect([stderr, JSON.parse(stdout)]).toEqual([
    "",
    { "no-tool-errors": { scored: 8, unscored: 0, failed: 0 } },
  ]);
});

sweep("the page's examples compile against the published types, and wrong ones don't", () => {
  const cwd = scratch({
    ...files,
    "package.json": '{"type": "module"}',
    "wrong.ts": `import { defineImporter, defineScorer, defineStrategy } from "assayer";
      export type { AssistantMessage, Attempt, CallPart, Ending, ImportedMessage, ImportedSample } from "assayer";
      export type { PromptMessage, TextPart, ToolMessage, Transcript } from "assayer";
      // @ts-expect-error
      defineScorer({ name: "a", score: () => "good" });
      // @ts-expect-error
      defineImporter({ name: "a", recognises: () => true, read: () => [{ messages: [{ role: "bot", text: "" }] }] });
      // @ts-expect-error
      defineStrategy({ name: "a", in: "direct", wordings: {} });`,
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/assayer"), "junction");
  symlinkSync(join(root, "node_modules/@types"), join(cwd, "node_modules/@types"), "junction");
  const flags =
    "--noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node --allowImportingTsExtensions";
  const sources = ["wrong.ts", ...Object.keys(files).filter((name) => name.endsWith(".ts"))];
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  expect(
    execFileSync(process.execPath, [compiler, ...flags.split(" "), ...sources], { cwd, encoding: "utf8" }),
  ).toBe("");
});
