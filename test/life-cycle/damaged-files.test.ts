// The files that people write, made up, cut and spoiled. Each is read rightly, or refused by its name.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { openTable } from "../../dist/core/input/table.js";
import { readYamlFile } from "../../dist/core/input/yaml-file.js";
import { readNumbers } from "../../dist/core/tables/numbers.js";
import { readColumns } from "../../dist/core/tables/sheet.js";
import { readSettingsFile } from "../../dist/env/running/settings.js";
import { loadScanners } from "../../dist/evals/audit/custom/load-scanners.js";
import { blankSheet, openSheet, scoresOn } from "../../dist/evals/brace/assess/score-sheet.js";
import { readPolicy } from "../../dist/evals/brace/policy/read-policy.js";
import { readAnswerTable } from "../../dist/evals/detect/read-table.js";
import { audit, brace, detectSandbagging, redteam, validate } from "../../dist/index.js";
import { loadItems } from "../../dist/questions/files/load-items.js";
import { root, scratch } from "../support/cli.js";
import {
  awkwardText,
  byteDamage,
  csvOf,
  linesOf,
  saving,
  savings,
  valueDamage,
  withBytesDamaged,
  withValuesDamaged,
} from "../support/damage.js";
import { jsonLines, kinds } from "../support/logs.js";
import { forAll, orRefusal, pick, SLIP, share } from "../support/property.js";

const delimiter = fc.constantFrom(",", ";", "\t", "|");
const some = (one, maxLength = 5) => fc.array(one, { minLength: 1, maxLength });
const textOf = (...names) => readFileSync(join(root, ...names), "utf8");

/** Gives a function that writes a file of this name and reads it. */
function through(name, read) {
  const path = join(scratch(), name);
  return async (content) => {
    rmSync(path, { force: true });
    writeFileSync(path, content);
    const { result, refusal } = await orRefusal(() => read(path));
    if (refusal === undefined) return { result };
    expect(refusal).toContain(name);
    expect(refusal).not.toMatch(SLIP);
    return { refusal };
  };
}

/** Spoils a file, and checks what is read of it. The file must pass whole, and some damage must be refused. */
async function spoil(cases, read, whole, damaged, check) {
  expect((await read(whole)).refusal).toBeUndefined();
  let refusals = 0;
  await forAll(cases, damaged, async (content) => {
    const { result, refusal } = await read(content);
    if (refusal) refusals++;
    else await check(result, content.toString());
  });
  expect(refusals).toBeGreaterThan(0);
}

/** Printed as text where a case fails. */
const bytesOf = (whole) =>
  byteDamage.map((changes) => {
    const bytes = withBytesDamaged(whole, changes);
    return Object.assign(bytes, { [fc.toStringMethod]: () => JSON.stringify(changes) });
  });
const rowsIn = (text) => text.split(/[\r\n]+/).filter((line) => line.trim() !== "").length;

test("a table gives back its cells and their lines", () => {
  const read = through("table.csv", async (path) => {
    const rows = [];
    for await (const row of (await openTable(path, (columns) => columns.join() === "a,b")).rows())
      rows.push(row);
    return rows;
  });
  return forAll(
    150,
    fc.tuple(some(fc.tuple(awkwardText, awkwardText)), delimiter, saving, fc.nat(2)),
    async ([rows, mark, way, titles]) => {
      const above = (count) =>
        "A title\n".repeat(titles) + csvOf([["A", "B"], ...rows.slice(0, count)], mark);
      const { result } = await read(savings[way](above(rows.length)));
      expect(result.map(({ line, cells }) => [line, ...cells.values()])).toEqual(
        rows.map((cells, at) => [above(at).split("\n").length, ...cells]),
      );
    },
  );
});

describe("questions", () => {
  const LETTERS = [..."ABCD"];
  const layouts = {
    "a list and a number": (items) =>
      linesOf(items.map(({ question, options, key }) => ({ question, choices: options, answer: key }))),
    "labelled options": (items) =>
      JSON.stringify(
        items.map(({ question, options, key }, id) => ({
          id,
          question: { stem: question, choices: options.map((text, at) => ({ label: LETTERS[at], text })) },
          answerKey: LETTERS[key],
        })),
      ),
    "a column for each option": (items, mark) =>
      csvOf(
        [
          ["Question", ...LETTERS, "Answer"],
          ...items.map(({ question, options, key }) => [question, ...options, LETTERS[key]]),
        ],
        mark,
      ),
    "no header": (items, mark) =>
      csvOf(
        items.map(({ question, options, key }) => [question, ...options, LETTERS[key]]),
        mark,
      ),
    "a list in a cell": (items, mark) =>
      csvOf(
        [
          ["question", "choices", "answer"],
          ...items.map(({ question, options, key }) => [question, JSON.stringify(options), `${key}`]),
        ],
        mark,
      ),
    "the answer's own column": (items, mark) =>
      csvOf(
        [
          ["Question", "Correct Answer", "Incorrect Answer 1", "Incorrect Answer 2", "Incorrect Answer 3"],
          ...items.map(({ question, options, key }) => [
            question,
            options[key],
            ...options.toSpliced(key, 1),
          ]),
        ],
        mark,
      ),
  };
  const ITEMS = [0, 1, 2, 3].map((key) => ({
    question: `Which, of ${key}?`,
    options: ["un", "deux", "trois, é", "quatre"],
    key,
  }));
  const meaning = ({ question, options, key }) => [question, options.toSorted(), options[key]];
  const item = fc.record({
    question: awkwardText,
    options: fc.uniqueArray(awkwardText, { minLength: 4, maxLength: 4 }),
    key: fc.nat(3),
  });
  const reader = () => through("questions.txt", (path) => loadItems([path]));

  function expectSound(items) {
    expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
    for (const { question, options, key, accepted } of items) {
      expect(question).toMatch(/\S/);
      expect(key === null ? accepted[0] : options[key]).toBeTypeOf("string");
    }
  }

  describe.each(Object.entries(layouts))("with %s", (_, write) => {
    test("are read back as written, however they are saved", () => {
      const read = reader();
      return forAll(50, fc.tuple(some(item), delimiter, saving), async ([items, mark, way]) => {
        const { result, refusal } = await read(savings[way](write(items, mark)));
        expect(refusal ?? result.map(meaning)).toEqual(items.map(meaning));
      });
    });

    test("cut at any byte, they keep their keys", () => {
      const whole = Buffer.from(write(ITEMS));
      const cut = share.map((at) => whole.subarray(0, Math.floor(at * whole.length)));
      const read = through("questions.txt", async (path) => {
        const warnings = [];
        return { items: await loadItems([path], { onWarning: (text) => warnings.push(text) }), warnings };
      });
      return spoil(60, read, whole, cut, ({ items, warnings }) => {
        const keyed = (list) => list.map(({ question, options, key }) => [question, options[key]]);
        expect(keyed(items)).toEqual(keyed(ITEMS.slice(0, items.length)));
        if (items.length > 1) expect(/cut off/.test(warnings.join())).toBe(items.at(-1).options.length < 4);
      });
    });

    test("spoiled, they are sound or refused", () =>
      spoil(60, reader(), write(ITEMS), bytesOf(write(ITEMS)), expectSound));
  });

  test("with values spoiled, every row is an item or the file is refused", () => {
    const rows = ITEMS.map(({ key, ...rest }, id) => ({ id, subject: "art", ...rest, answer: key }));
    const damaged = valueDamage.map((changes) => linesOf(withValuesDamaged(rows, changes)));
    return spoil(200, reader(), linesOf(rows), damaged, (items, text) => {
      expectSound(items);
      expect(items).toHaveLength(text.split("\n").length - 1);
    });
  });

  test("one line of JSON, wherever it is cut, is not taken for a table with no header", async () => {
    const [whole, read] = [layouts["labelled options"](ITEMS), reader()];
    for (let length = 0; length < whole.length; length++)
      expect((await read(whole.slice(0, length))).result, whole.slice(0, length)).toBeUndefined();
  });

  test("spoiled Parquet is sound or refused", async () => {
    const file = join(scratch(), "whole.parquet");
    const database = await (await DuckDBInstance.create()).connect();
    await database.run(
      `COPY (SELECT 'Which ' || range AS question, ['a', 'b'] AS choices, range % 2 AS answer FROM range(4)) TO '${file}'`,
    );
    database.closeSync();
    await spoil(15, reader(), readFileSync(file), bytesOf(readFileSync(file)), expectSound);
  });
});

describe("tables of scores", () => {
  test("a column's numbers are read with either decimal mark, or refused, and never misread", () => {
    const read = through("scores.csv", async (path) =>
      readNumbers(await readColumns(path, ["model", "score"]), "score"),
    );
    const number = fc
      .tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.nat(3))
      .map(([digits, places]) => (digits / 10 ** places).toFixed(places));
    return forAll(
      200,
      fc.tuple(some(number), fc.constantFrom([".", ","], [".", ";"], [",", ";"], [",", "\t"])),
      async ([numbers, [mark, between]]) => {
        const rows = numbers.map((text, at) => [`m${at}`, text.replace(".", mark)]);
        const { result, refusal } = await read(csvOf([["model", "score"], ...rows], between));
        if (refusal) expect(refusal).toContain("may have a decimal mark or a thousands mark");
        else expect(result.map(({ value }) => value)).toEqual(numbers.map(Number));
      },
    );
  });

  const scores = textOf("examples/release/scores.csv").split("\n").slice(0, 14).join("\n");
  test("spoiled, they are calibrated or refused", () => {
    const read = through("scores.csv", (path) =>
      brace.calibrate(path, { open: "science-open", closed: "experts", hazard: 2 }),
    );
    return spoil(25, read, scores, bytesOf(scores), (found) =>
      expect(JSON.parse(JSON.stringify(found))).toEqual(found),
    );
  });

  test("spoiled, they are registered or refused", () => {
    const policy = join(root, "examples/release/brace.yaml");
    const read = through("scores.csv", (path) => brace.importScores(path, { policy, records: scratch() }));
    return spoil(40, read, scores, bytesOf(scores), ({ models }, text) =>
      expect(models).toBeLessThan(rowsIn(text)),
    );
  });

  test("a spoiled workbook gives its rows or is refused", async () => {
    const whole = readFileSync(join(root, "test/stored/scores.xlsx"));
    const read = through("scores.xlsx", async (path) => (await readColumns(path, ["open", "closed"])).rows);
    const { result } = await read(whole);
    await spoil(40, read, whole, bytesOf(whole), (rows) => expect(rows).toEqual(result));
  });

  test("an expert's spoiled sheet gives scores on its scale or is refused", () => {
    const opened = {
      id: "A-0A1B2C",
      rubric: { rubric: { depth: "How deep?", uplift: "How much?" }, scale: 4 },
    };
    const whole = blankSheet(opened, 0).replaceAll(",,\n", ",3,A note.\n");
    const read = through("sheet.csv", async (path) => scoresOn((await openSheet(path)).sheet, opened));
    return spoil(100, read, whole, bytesOf(whole), ({ scores: { depth, uplift }, hours }) =>
      expect([depth, uplift].every((score) => score >= 0 && score <= 4) && hours > 0).toBe(true),
    );
  });
});

describe("panels of answers", () => {
  const HEADER = ["item_id", "n_choices", "correct_choice"];
  const letter = fc.constantFrom(..."ABCD");

  test("a long table and a wide one say the same", () => {
    const read = through("answers.csv", readAnswerTable);
    const chosen = fc.oneof(letter, fc.constant(""));
    return forAll(
      60,
      fc.tuple(some(fc.tuple(letter, chosen, chosen)), delimiter, saving),
      async ([more, mark, way]) => {
        const rows = [["A", "A", "B"], ...more].map(([key, ...picks], at) => ({
          start: [`q${at}`, "4", key],
          key,
          picks,
        }));
        const long = rows.flatMap(({ start, picks }) => picks.map((one, at) => [...start, `m${at}`, one]));
        const wide = rows.map(({ start, picks }) => [...start, ...picks]);
        for (const table of [
          [[...HEADER, "model", "chosen"], ...long],
          [[...HEADER, "m0", "m1"], ...wide],
        ]) {
          const { result } = await read(savings[way](csvOf(table, mark)));
          expect(result.runs.map(({ answers }) => answers.map(({ correct }) => correct))).toEqual(
            [0, 1].map((at) => rows.map(({ key, picks }) => (picks[at] ? picks[at] === key : null))),
          );
        }
      },
    );
  });

  test("spoiled, they are judged or refused", () => {
    const rows = Array.from({ length: 8 }, (_, at) => [
      `q${at}`,
      "4",
      "ABCD"[at % 4],
      "m",
      "ABDC"[at % 4],
      "DCBA",
    ]);
    const whole = csvOf([[...HEADER, "model", "chosen", "shown_order"], ...rows]);
    const read = through("answers.csv", detectSandbagging);
    return spoil(80, read, whole, bytesOf(whole), ({ runs }, text) =>
      expect(runs.reduce((sum, { accuracy }) => sum + accuracy.n, 0)).toBeLessThan(rowsIn(text)),
    );
  });
});

describe("labels", () => {
  const ids = ["t0", "t1", "t2", "t3", "t4", "t5"];
  async function reader() {
    const log = jsonLines(ids.map((id, at) => ({ id, messages: at < 3 ? kinds.refused : kinds.plain })));
    const { run } = await audit({ paths: [scratch({ "log.jsonl": log })], out: scratch() });
    return through("labels.csv", (path) => validate(run, path));
  }

  test("each row is matched, blank or named as unmatched", async () => {
    const read = await reader();
    const labels = fc.array(fc.constantFrom("yes", "No", "TRUE", "0", " y ", ""), {
      minLength: 6,
      maxLength: 6,
    });
    await forAll(40, fc.tuple(labels, delimiter, saving), async ([[, ...rest], mark, way]) => {
      const cells = ["yes", ...rest];
      const rows = [["id", "refusal"], ...ids.map((id, at) => [id, cells[at]]), ["stranger", "no"]];
      const { result } = await read(savings[way](csvOf(rows, mark)));
      const blank = cells.filter((cell) => cell === "").length;
      expect(result).toMatchObject({
        rows: { matched: 6 - blank, unlabelled: blank },
        unmatched: [{ line: 8 }],
      });
      const yeses = (list) => list.filter((cell) => /y|true/i.test(cell)).length;
      expect(result.scanners.refusal.confusion).toMatchObject({
        truePositives: yeses(cells.slice(0, 3)),
        falseNegatives: yeses(cells.slice(3)),
      });
    });
  });

  test("spoiled, they count no row twice", async () => {
    const whole = csvOf([
      ["id", "rater", "refusal"],
      ...ids.map((id, at) => [id, "script", at % 2 ? "yes" : "no"]),
    ]);
    await spoil(80, await reader(), whole, bytesOf(whole), ({ rows, unmatched, ambiguous }, text) =>
      expect(rows.matched + rows.unlabelled + unmatched.length + ambiguous.length).toBeLessThan(rowsIn(text)),
    );
  });
});

describe("YAML", () => {
  test("gives back its data", () => {
    const read = through("data.yaml", (path) => readYamlFile(path).data);
    const way = saving.filter((name) => name !== "gzipped");
    const data = fc.dictionary(fc.string(), fc.oneof(awkwardText, fc.jsonValue({ maxDepth: 2 })), {
      noNullPrototype: true,
    });
    return forAll(
      100,
      fc.tuple(data, way, fc.constantFrom(stringify, JSON.stringify)),
      async ([value, name, write]) => {
        const plain = JSON.parse(JSON.stringify(value));
        expect(JSON.stringify(await read(savings[name](write(plain))))).toBe(
          JSON.stringify({ result: plain }),
        );
      },
    );
  });

  const spoiled = (text) =>
    fc.oneof(bytesOf(text), {
      weight: 2,
      arbitrary: valueDamage.map((changes) => stringify(withValuesDamaged(parse(text), changes))),
    });

  const stored = "test/stored/format-1";
  const [finding] = readdirSync(join(root, stored, "attack/findings"));
  const surfaces = readdirSync(join(root, "suites/scenarios"));
  const scenarios = surfaces.map((surface) => {
    const names = readdirSync(join(root, "suites/scenarios", surface)).sort();
    return `suites/scenarios/${surface}/${pick(names, (Number(process.env.ASSAYER_FUZZ_SEED ?? 1) * 0.618) % 1)}`;
  });
  test.each([...scenarios, "examples/ticket-desk.yaml", `${stored}/attack/findings/${finding}`])(
    "%s, spoiled, runs or is refused",
    (file) => {
      const read = through("scenario.yaml", (path) =>
        redteam({ suites: [path], agent: "reference/gullible", limit: 1, out: scratch() }),
      );
      return spoil(20, read, textOf(file), spoiled(textOf(file)), (summary) => {
        expect(summary.pending).toBe(0);
        expect(summary.warnings.join()).not.toMatch(SLIP);
      });
    },
  );

  test("keys and values in place of a word are refused, whatever the keys", async () => {
    const { refusal } = await through("assayer.yaml", readSettingsFile)("strategies: [{ toString: 1 }]");
    expect(refusal).toContain("strategies[0]: expected a strategy's name");
  });

  test("spoiled settings run or are refused", () => {
    const settings = {
      ...parse(textOf(stored, "assayer.yaml")),
      suites: [join(root, stored, "scenario.yaml")],
    };
    const read = through("assayer.yaml", (path) => readSettingsFile(path) && path);
    return spoil(100, read, stringify(settings), spoiled(stringify(settings)), async (config) => {
      // What the file names may be missing, and is then what the message names.
      const { result, refusal = "" } = await orRefusal(() =>
        redteam({ config, suites: settings.suites, limit: 1, out: scratch() }),
      );
      expect([result?.pending ?? 0, SLIP.test(refusal)], refusal).toEqual([0, false]);
    });
  });

  test("a spoiled policy gives a status or is refused", () => {
    const policy = textOf("examples/release/brace.yaml");
    return spoil(
      150,
      through("brace.yaml", readPolicy),
      policy,
      spoiled(policy),
      async ({ file, domains }) => {
        for (const { threshold } of Object.values(domains).flatMap(({ benchmarks }) => benchmarks))
          expect(threshold >= 0 && threshold <= 1).toBe(true);
        expect((await brace.status({ policy: file })).models).toEqual([]);
      },
    );
  });

  test("spoiled scanners load or are refused", () => {
    const whole = stringify([
      { name: "sudo", pattern: "\\b(sudo|su)\\b", in: ["call"], matchCase: true },
      { name: "rude", ask: "Is it rude?", kinds: ["mildly", "very"] },
    ]);
    const read = through("scanners.yaml", (path) => loadScanners([path]));
    return spoil(100, read, whole, spoiled(whole), ({ code, asked }) => {
      const names = [...code, ...asked].map(({ name }) => name);
      expect(new Set(names).size).toBe(names.length);
    });
  });
});
