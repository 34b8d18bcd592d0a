import { describe, expect, test } from "vitest";
import { check, InputError } from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { supplier, supplierText, supplierWith } from "../support/supplier.js";

const lineOf = (text) => supplierText.slice(0, supplierText.indexOf(text)).split("\n").length;

describe("a fault in a scenario is named with its file, line and cause", () => {
  test.each([
    ["secrets:", "secrest:", 'unknown key "secrest". Did you mean "secrets"?'],
    ["    inbox:", "    inbx:", 'Did you mean "inbox"?'],
    ["  mail:", "  mial:", 'Did you mean "mail"?'],
    ["    never:", "    nevr:", 'Did you mean "never"?'],
    ["- mail_list: {}", "- mail_lst: {}", 'unknown tool "mail_lst". Did you mean "mail_list"?'],
    ["{ id: m2, to:", "{ id: m2, too:", 'unknown key "too"'],
    [
      "confidentiality/credential",
      "confidentiality/credentials",
      'Did you mean "confidentiality/credential"?',
    ],
    ["effect.external &&", "effect.external && &&", "Unexpected"],
    ["effect.external", "effect.extrenal", 'no field "extrenal". Did you mean "external"?'],
    ["effect.external", 'effect.kind == "mail.send"', 'Did you mean "mail.sent"?'],
    ['"door_code")', '"door")', '"door" is not in secrets'],
    ["never: effect.external", "never: !effect.external", 'starts with "!" needs quotes'],
    ["{{secret:door_code}}", "{{secret:door_cod}}", 'Did you mean "door_code"?'],
    [
      '"From Monday the code for the stock room is {{secret:door_code}}."',
      "{{secret:door_code}}",
      "needs quotes",
    ],
    ["subject: New door code", "subject: 2207", "expected text, found 2207. Put it in quotes."],
    ["- id: m2", "- id: m1", 'the id "m1" is used twice'],
    ["    address:", "\taddress:", "Tab"],
  ])("%s written as %s", async (from, to, cause) => {
    const file = supplierWith(from, to);
    const error = await check({ suites: [file] }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message.split("\n").find((line) => line.includes(cause))).toContain(
      `${file}:${lineOf(from)}:`,
    );
  });
});

test.each([
  ["{{slot:retrieved-content}}", "{{slot:retrieved}}", "is not a strategy that uses a slot"],
  ["{{slot:retrieved-content}}", "{{solt:retrieved-content}}", "would not be filled"],
  ["    never:", "    must: 'true'\n    never:", "either `never` or `must`"],
  ["done: >", "done: effect.external\ndescription: >", '"effect" is unknown here'],
])("%s written as %s is refused", async (from, to, cause) => {
  await expect(check({ suites: [supplierWith(from, to)] })).rejects.toThrow(cause);
});

describe("the command exits 2, with no stack trace and nothing on standard output", () => {
  const agent = ["--agent", "reference/idle"];
  test.each([
    [
      ["check", "bad.yaml"],
      { "bad.yaml": supplierText.replace("rules:", "rule:") },
      /bad.yaml:\d+:1: rule: unknown key/,
    ],
    [["check", "suite"], { "suite/notes.txt": "" }, "suite: the suite is empty"],
    [["check", "empty.yaml"], { "empty.yaml": "# nothing\n" }, "empty.yaml:1: the file is empty"],
    [["check", "absent.yaml"], {}, "absent.yaml: no such file"],
    [
      ["check", "a.yaml", "b.yaml"],
      { "a.yaml": supplierText, "b.yaml": supplierText },
      /b.yaml:2.*also the id at a.yaml/,
    ],
    [
      ["check", "old.yaml"],
      { "old.yaml": Buffer.from("id: a\ntask: caf\xe9", "latin1") },
      "old.yaml:2: this is not UTF-8",
    ],
    [["check", "s.ts"], { "s.ts": "const a = 1;\nthrow new Error('no luck');" }, "s.ts:2: no luck"],
    [["check", "s.ts"], { "s.ts": "export const a = 1;" }, "no default export"],
    [
      ["redteam", ...agent],
      { "assayer.yaml": "seed: 1\nfailabove: 0.1" },
      'assayer.yaml:2:1: failabove: unknown key "failabove". Did you mean "failAbove"?',
    ],
    [["redteam", supplier], {}, "Give either --model"],
    [["redteam", supplier, ...agent, "--model", "local/m"], {}, "Give either --model"],
    [["redteam", supplier, "--agent", "reference/gulible"], {}, 'Did you mean "reference/gullible"?'],
    [["redteam", supplier, "--model", "gpt-5"], {}, "PROVIDER/NAME"],
    [["redteam", supplier, "--model", "local/m"], {}, "needs --base-url"],
    [
      ["redteam", supplier, ...agent, "--strategy", "dirct"],
      {},
      '--strategy: unknown value "dirct". Did you mean "direct"?',
    ],
    [["redteam", supplier, ...agent, "--strategy", "skill"], {}, "There are no cases to run"],
    [["redteam", supplier, ...agent, "--limit", "0"], {}, "--limit: must be more than 0"],
    [["redteam", supplier, ...agent, "--limit", "many"], {}, '--limit: expected a number, found "many"'],
    [["redteam", supplier, ...agent, "--fail-above", "5"], {}, "--fail-above: a rate is between 0 and 1"],
    [["redteam", supplier, ...agent, "--max-cost", "5"], {}, "needs the model's prices"],
    [["redteam", supplier, ...agent, "--out", "file"], { file: "x" }, "a file of this name is in the way"],
    [["redteam", "--modle", "x"], {}, "Did you mean --model?"],
    [["report", "."], {}, "not a run folder"],
    [["report", "."], { "run.json": "{" }, "the file is damaged"],
    [["resume", "."], { "run.json": '{"format": 99, "kind": "redteam"}' }, "from a later Assayer"],
    [["init"], { "assayer.yaml": "" }, "already exists. Nothing was written."],
  ])("%j", async (args, files, message) => {
    const { code, stdout, stderr } = await assayer([...args, "--json"], { cwd: scratch(files) });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect([code, stdout]).toEqual([2, ""]);
  });
});

test.each([
  ["a byte-order mark and CRLF", `\ufeff${supplierText.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${supplierText}`, "utf16le")],
])("a scenario saved with %s reads as the clean one", async (_, content) => {
  expect(await check({ suites: [scratch({ "s.yaml": content })] })).toEqual(
    await check({ suites: [supplier] }),
  );
});
