import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { parse } from "csv-parse/sync";
import MarkdownIt from "markdown-it";
import { SaxesParser } from "saxes";
import { expect } from "vitest";
import { exportReport } from "../../dist/index.js";
import { root, scratch } from "./cli.js";

const schemaFile = join(root, "node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json");
export const isSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(
  JSON.parse(readFileSync(schemaFile, "utf8")),
);

/** Each format as another maker's parser reads it. They fail on a file that is at odds with itself. */
export const readers = {
  markdown: (text) => ({ text, html: new MarkdownIt({ html: true, linkify: true }).render(text) }),
  csv: (text) => parse(text, { columns: true }),
  sarif(text) {
    const log = JSON.parse(text);
    isSarif(log);
    expect(isSarif.errors).toBeNull();
    const [run] = log.runs;
    for (const { ruleId, ruleIndex } of run.results) expect(run.tool.driver.rules[ruleIndex].id).toBe(ruleId);
    const prints = run.results.map((result) => result.partialFingerprints.primaryLocationLineHash);
    expect(new Set(prints).size).toBe(prints.length);
    return run;
  },
  junit(text) {
    const tags = [];
    const parser = new SaxesParser();
    parser.on("opentag", (tag) => tags.push(tag));
    parser.write(text).close();
    const named = (name) => tags.filter((tag) => tag.name === name).map(({ attributes }) => attributes);
    const [tests, failures, errors, skipped] = ["testcase", "failure", "error", "skipped"].map(named);
    const counts = {
      tests: tests.length,
      failures: failures.length,
      errors: errors.length,
      skipped: skipped.length,
    };
    for (const stated of [...named("testsuites"), ...named("testsuite")])
      for (const [name, count] of Object.entries(counts)) expect(stated[name]).toBe(String(count));
    return { text, counts, tests, failures, errors };
  },
};

export async function exported(result, ...formats) {
  const folder = scratch();
  const files = await exportReport(
    result,
    Object.fromEntries(formats.map((name) => [name, join(folder, name)])),
  );
  return Object.fromEntries(
    files.map(({ format, file }) => [format, readers[format](readFileSync(file, "utf8"))]),
  );
}
