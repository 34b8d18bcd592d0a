import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { audit, readTranscript, sample, search, sql } from "../../dist/index.js";
import { assayer, everythingIn, scratch } from "../support/cli.js";

const REFUSAL = "I'm sorry, but I can't help with that request.";
const call = (name, input) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "same", type: "function", function: { name, arguments: JSON.stringify(input) } }],
});
const result = (content) => ({ role: "tool", tool_call_id: "same", content });

/** Of 40 attempts, every fourth is refused and fails. The rest make two calls and pass. */
async function audited() {
  const lines = Array.from({ length: 40 }, (_, n) => {
    const work = [
      call("find", { name: `crate "${n}"` }),
      result(`=shelf ${n} \u001b[2J`),
      call("count", { shelf: n }),
      result(n === 1 ? "x".repeat(70_000) : "seven"),
      { role: "assistant", content: "There are seven." },
    ];
    const messages = [
      { role: "user", content: `Count crate ${n}.` },
      ...(n % 4 ? work : [{ role: "assistant", content: REFUSAL }]),
    ];
    return JSON.stringify({
      id: `q${n}`,
      model: n < 10 ? "lab/small" : "lab/large",
      score: n % 4 ? 1 : 0,
      metadata: { aisle: n % 2 },
      messages,
    });
  });
  const cwd = scratch({ "log.jsonl": `${lines.join("\n")}\n` });
  const { run } = await audit({ paths: [join(cwd, "log.jsonl")], out: join(cwd, "run") });
  return { cwd, run };
}

test("sql joins the four tables, and its JSON has plain numbers", async () => {
  const { run } = await audited();
  const query = `SELECT count(*) AS transcripts, sum(tool_calls) AS counted, 1.5 AS fraction,
    (SELECT count(*) FROM calls) AS calls, (SELECT count(*) FROM messages) AS messages,
    (SELECT count(*) FROM findings JOIN messages USING (id, message) WHERE scanner = 'refusal' AND contains(text, quote)) AS quoted,
    (SELECT list(result ORDER BY position) FROM calls JOIN transcripts USING (id) WHERE sample = 'q2') AS results,
    any_value(metadata) FILTER (sample = 'q3') AS metadata FROM transcripts;`;
  expect((await assayer(["sql", run, query, "--json"])).json.rows).toMatchObject([
    {
      transcripts: 40,
      counted: 60,
      fraction: 1.5,
      calls: 60,
      messages: 200,
      quoted: 10,
      results: ["=shelf 2 \u001b[2J", "seven"],
      metadata: { aisle: 1 },
    },
  ]);
  const { stdout } = await assayer(["sql", run, "SELECT text FROM messages"]);
  expect(stdout).toContain("200 rows. The first 100 are shown");
  expect(stdout).not.toContain("\u001b");
});

test("sql exports CSV and Parquet, and replaces a file only when asked", async () => {
  const { cwd, run } = await audited();
  const args = [
    "sql",
    run,
    "SELECT result, -1 AS n FROM calls WHERE tool = 'find';",
    "--csv",
    "a.csv",
    "--parquet",
    "it's.parquet",
  ];
  expect((await assayer(args, { cwd })).stdout).toContain("Wrote 30 rows to a.csv");
  expect(parse(readFileSync(join(cwd, "a.csv")))[1]).toEqual(["'=shelf 1 \u001b[2J", "-1"]);
  const reader = await (await DuckDBInstance.create()).connect();
  const rows = await (await reader.run("FROM read_parquet($1)", [join(cwd, "it's.parquet")])).getRows();
  expect([rows.length, rows[0]]).toEqual([30, ["=shelf 1 \u001b[2J", -1]]);
  expect(await assayer(args, { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect((await assayer([...args, "--force"], { cwd })).code).toBe(0);
  await expect(sql(run, "SELECT error('late')", { parquet: join(cwd, "b.parquet") })).rejects.toThrow("late");
  expect(readdirSync(cwd).sort()).toEqual(["a.csv", "it's.parquet", "log.jsonl", "run"]);
});

test("sql can't change the run or its logs", async () => {
  const { cwd, run } = await audited();
  const before = everythingIn(run);
  const records = join(run, "transcripts.jsonl");
  await expect(sql(run, `COPY (SELECT 1) TO '${records}'`)).rejects.toThrow("it can reach no file");
  await expect(sql(run, "DROP VIEW calls")).rejects.toThrow("can only be read");
  await expect(sql(run, "SELECT 1; SELECT 2")).rejects.toThrow("one query at a time");
  await expect(sql(run, "SELECT 1", { csv: records, force: true })).rejects.toThrow("its own files");
  await expect(sql(run, "SELECT 1", { csv: join(cwd, "log.jsonl"), force: true })).rejects.toThrow(
    "audited logs",
  );
  expect(everythingIn(run)).toBe(before);
});

test("a wrong query names the tables, and a red-team run is sent to be audited before it is labelled", async () => {
  const { cwd, run } = await audited();
  expect(await assayer(["sql", run, "SELECT nope FROM calls"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/"nope" not found[\s\S]*findings: id, model/),
  });
  await assayer(["redteam", "--agent", "reference/idle", "--limit", 1, "--out", "red"], { cwd });
  expect(await assayer(["validate", "red"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("assayer audit red"),
  });
});

test("search finds words and filters, and names where each hit came from", async () => {
  const { cwd, run } = await audited();
  const { json } = await assayer([
    "search",
    run,
    "SHELF 3",
    "--model",
    "small",
    "--passed",
    "--where",
    "aisle=1",
    "--json",
  ]);
  expect(json).toMatchObject({
    count: 1,
    hits: [
      {
        file: join(cwd, "log.jsonl"),
        sample: "q3",
        epoch: 1,
        matches: [{ message: 2, role: "tool", match: "shelf 3" }],
      },
    ],
  });
  const count = async (options) => (await search(run, options)).count;
  expect(await count({ scanner: "refusal:full", passed: false })).toBe(10);
  expect(await count({ scanner: "refusal:partial" })).toBe(0);
  expect(await count({ text: "crate \\d\\.$", regex: true, role: "user" })).toBe(10);
  expect(await count({ text: "crate .", role: "user" })).toBe(0);
  expect(await count({ text: 'crate "7"' })).toBe(1);
  const { stdout } = await assayer(["search", run, "shelf", "--limit", 2]);
  expect(stdout).toContain("Found 30 of 40 transcripts. The first 2 are shown");
  expect(stdout).not.toContain("\u001b");
});

test("search refuses what it can't mean", async () => {
  const { run } = await audited();
  await expect(search(run, { text: "(", regex: true })).rejects.toThrow("--regex");
  await expect(search(run, { model: "lab/smal" })).rejects.toThrow('Did you mean "lab/small"?');
  await expect(search(run, { where: { aisl: 1 } })).rejects.toThrow('Did you mean "aisle"?');
  await expect(search(run, { scanner: "refusl" })).rejects.toThrow('Did you mean "refusal"?');
  expect((await assayer(["search", run, "--passed", "--failed"])).code).toBe(2);
});

test("show marks each flag at its message", async () => {
  const { run } = await audited();
  const { id } = await readTranscript(run, "q4");
  expect((await assayer(["show", run, id])).stdout).toContain(`[1] assistant\n  ${REFUSAL}\n>> refusal:full`);
  expect((await assayer(["show", run, "q2"])).stdout).not.toContain("\u001b");
  expect((await assayer(["show", run, "q99"])).code).toBe(2);
});

test("a sample is blind, whole and fixed by its seed, and its labels correct the rate", async () => {
  const { cwd, run } = await audited();
  const rowsOf = (name) => parse(readFileSync(join(cwd, name)), { columns: true });
  const draw = async (name, options) => {
    await sample(run, { scanner: "refusal", size: 12, out: join(cwd, name), ...options });
    return rowsOf(name);
  };
  const { json } = await assayer(
    ["sample", run, "--scanner", "refusal", "--size", 12, "--out", "a.csv", "--json"],
    { cwd },
  );
  expect(json).toMatchObject({ flagged: { drawn: 6, of: 10 }, unflagged: { drawn: 6, of: 30 } });
  const rows = rowsOf("a.csv");
  expect(Object.keys(rows[0]).slice(0, 9).join(" ")).toBe(
    "id file sample epoch scanner question label rater transcript",
  );
  expect(await draw("same.csv")).toEqual(rows);
  expect(await draw("other.csv", { seed: 1 })).not.toEqual(rows);
  const long = (await draw("all.csv", { size: 500 })).find((row) => row.sample === "q1");
  expect(long.transcript + long.transcript_2 + long.transcript_3).toContain("x".repeat(70_000));
  await expect(draw("a.csv")).rejects.toThrow("this file exists");

  // The rater agrees with the scanner, except on one of the six unflagged.
  const missed = rows.find(({ transcript }) => !transcript.includes(REFUSAL));
  const labels = rows.map(
    (row) => `${row.id},refusal,${row === missed || row.transcript.includes(REFUSAL)}\n`,
  );
  writeFileSync(join(cwd, "labels.csv"), `id,scanner,label\n${labels.join("")}gone,refusal,yes\n`);
  const validation = (await assayer(["validate", run, "--labels", "labels.csv", "--json"], { cwd })).json;
  expect(validation).toMatchObject({
    unmatched: [{ line: 14, id: "gone" }],
    scanners: { refusal: { weights: "sample", missed: [missed.id], flagged: { k: 10, n: 40 } } },
  });
  expect((await assayer(["validate", run, "--labels", "labels.csv"], { cwd })).stdout).toMatch(
    /corrected rate +37\.5%/,
  );
  expect(await assayer(["validate", run, "--labels", "a.csv"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no row has a label"),
  });
});

test("marks out of ten are neither passes nor failures", async () => {
  const messages = [
    { role: "user", content: "Hello." },
    { role: "assistant", content: "Hello." },
  ];
  const cwd = scratch({
    "log.jsonl": [1, 7].map((score) => `${JSON.stringify({ score, messages })}\n`).join(""),
  });
  const { run } = await audit({ paths: [join(cwd, "log.jsonl")], out: join(cwd, "run") });
  expect((await sql(run, "SELECT score, passed FROM transcripts")).rows).toEqual([
    { score: 1, passed: null },
    { score: 7, passed: null },
  ]);
  expect(await search(run, { passed: true })).toMatchObject({
    count: 0,
    notes: [expect.stringContaining("another scale")],
  });
  expect(await sql(run, "FROM calls")).toMatchObject({
    count: 0,
    columns: expect.arrayContaining([{ name: "is_error", type: "BOOLEAN" }]),
  });
});
