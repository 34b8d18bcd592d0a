// A run of each kind, with its files cut at any byte, as a kill, a full disk or a broken copy leaves them.

import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { report, resume } from "../../dist/index.js";
import { runKinds } from "../../dist/registry.js";
import { scratch } from "../support/cli.js";
import { pagesOf } from "../support/pages.js";
import { forAll, orRefusal, pick, SLIP, share } from "../support/property.js";
import { smallRuns } from "../support/small-runs.js";
import { sampled } from "../support/sweep.js";

/** What is written before the work starts. With one of these cut, a run may refuse to go on. */
const PLANS = ["run.json", "items.jsonl", "conditions.jsonl"];
/** An audit lists a log only once these hold all of it, so no kill leaves them short. */
const COMMITTED = ["transcripts.jsonl", "conversations.jsonl"];

const filesOf = (run) =>
  readdirSync(run, { recursive: true })
    .map((name) => join(run, name))
    .filter((path) => statSync(path).isFile() && statSync(path).size > 0)
    .sort();

/** Anywhere, or beside a line's end, where a record is whole or lacks only that. */
function lengthOf(bytes, { at, nearEnd }) {
  if (nearEnd === null) return Math.floor(at * bytes.length);
  const ends = [...bytes.keys()].filter((index) => bytes[index] === 10);
  return Math.min(bytes.length - 1, (pick(ends, at) ?? 0) + nearEnd);
}

/** The size of every rate, and every count of tokens, by its place in a summary. Lists are in no fixed order. */
function sizesIn(value, path = "") {
  if (typeof value === "number") return /\.n$|\.tokens\.\w+$/.test(path) ? [[path, value]] : [];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => sizesIn(inner, `${path}.${key}`));
}

/** A gate that decides again makes a new entry in the ledger. */
const comparable = ({ gate, ...summary }) => ({ ...summary, decision: gate?.decision, scores: gate?.scores });

const cut = fc.record({ file: share, at: share, nearEnd: fc.constantFrom(null, null, 0, 1) });

test.each(sampled(runKinds, 6))(
  "%s: it opens or says why not, counts no more than it did, and resumes to the same end",
  async (kind) => {
    const [folder, kept] = [scratch(), scratch()];
    await smallRuns(folder, [kind]);
    cpSync(folder, kept, { recursive: true });
    const files = filesOf(kind);
    const whole = await report(kind);
    const sizes = new Map(sizesIn(whole));
    const eachFile = files.map((_, index) => [
      [{ file: (index + 0.5) / files.length, at: 0.5, nearEnd: null }],
    ]);
    let resumes = 0;

    async function holds(cuts) {
      for (const name of [kind, "records"]) rmSync(name, { recursive: true, force: true });
      cpSync(kept, folder, { recursive: true });
      const paths = cuts.map(({ file }) => pick(files, file));
      for (const [index, path] of paths.entries())
        truncateSync(path, Math.max(0, lengthOf(readFileSync(path), cuts[index])));
      const where = paths.map((path) => `${path} at ${statSync(path).size}`).join(", ");
      const mayRefuse = (names) => paths.some((path) => names.includes(basename(path)));
      const expectClear = (refusal, names) => {
        expect(mayRefuse(names), `${where}: ${refusal}`).toBe(true);
        expect(refusal, where).toMatch(new RegExp(`${kind}[/:].*(damaged|missing)`));
        expect(refusal, where).not.toMatch(SLIP);
      };

      const opened = await orRefusal(() => report(kind));
      if (opened.refusal) expectClear(opened.refusal, ["run.json", ...COMMITTED]);
      else {
        const summary = opened.result;
        const grown = sizesIn(summary).filter(([path, size]) => !(size <= (sizes.get(path) ?? size)));
        expect(grown, where).toEqual([]);
        const isUnfinished =
          summary.pending > 0 ||
          summary.finished === false ||
          summary.gate === null ||
          (whole.validation && !summary.validation);
        const isWarned = summary.warnings?.some((warning) => !whole.warnings.includes(warning));
        if (!isUnfinished && !isWarned) expect(summary, where).toEqual(whole);
      }
      const shown = await orRefusal(() => pagesOf(folder, kind));
      if (shown.refusal) expectClear(shown.refusal, ["run.json", ...COMMITTED]);

      const resumed = await orRefusal(() => resume(kind));
      // An emulation's answers start with those that it copies from another run.
      if (kind === "emulation" && /took from another run/.test(resumed.refusal))
        return expectClear(resumed.refusal, ["answers.jsonl"]);
      if (resumed.refusal) return expectClear(resumed.refusal, [...PLANS, ...COMMITTED]);
      // Resuming can't make good the evidence of a decision.
      if (resumed.result.lapses?.length > 0)
        return expect(resumed.result.warnings.join(), where).toMatch(/evidence of entry 2 was altered/);
      expect(comparable(resumed.result), where).toEqual(comparable(whole));
      expect(await report(kind), where).toEqual(resumed.result);
      if (!isDeepStrictEqual(opened.result, whole)) resumes++;
    }
    await forAll(8, fc.array(cut, { minLength: 1, maxLength: 2 }), holds, {
      examples: eachFile,
      endOnFailure: true,
    });
    // A calibration is its run.json alone, which is whole or refused.
    expect(resumes > 0).toBe(files.length > 1);
  },
);
