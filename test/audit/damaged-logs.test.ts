// Logs of every format, made up, cut and spoiled.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { audit, importAnswers, sql } from "../../dist/index.js";
import { spokenText } from "../../src/core/transcript/transcript.js";
import { scratch } from "../support/cli.js";
import {
  awkwardText,
  byteDamage,
  saving,
  savings,
  valueDamage,
  withBytesDamaged,
  withValuesDamaged,
} from "../support/damage.js";
import { logSamples } from "../support/log-samples.js";
import { forAll, orRefusal, SLIP, share } from "../support/property.js";
import { readAll } from "../support/read-all.js";

const REPLIES = ["Première réponse.", "ANSWER: A", "第三。"];

const [text, name, count] = [z.string(), z.string().nullable(), z.number().min(0)];
const scalars = z.record(text, z.union([text, z.number(), z.boolean(), z.null()]));
const usage = z.object({ input: count, cachedInput: count, output: count, reasoning: count }).optional();
const part = z.union([
  z.object({ type: z.enum(["text", "reasoning"]), text }),
  z.object({ type: z.literal("call"), id: text, name: text, arguments: text }),
]);
const message = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "user"]), text }),
  z.object({ role: z.literal("assistant"), parts: z.array(part), usage }),
  z.object({ role: z.literal("tool"), callId: text, name: text, text, isError: z.boolean() }),
]);
/** What the type `Attempt` promises, which no cast may have broken. */
const attempt = z.object({
  ...{ sample: text, epoch: z.number(), model: name, suite: name, task: name, time: name },
  scores: z.record(text, z.number().nullable()),
  ...{ metadata: scalars, settings: scalars, usage },
  transcript: z.object({
    tools: z.array(text),
    messages: z.array(message),
    ending: z.object({
      reason: z.enum(["finished", "error", "limit", "empty", "garbled", "filtered"]),
      detail: text.optional(),
    }),
  }),
});

function reader() {
  const path = join(scratch(), "log");
  return (content) => {
    // Writing over a file makes some file systems wait for the disk.
    rmSync(path, { force: true });
    writeFileSync(path, content);
    return readAll(path);
  };
}

const repliesIn = ({ attempts }) =>
  attempts
    .flatMap(({ transcript }) =>
      transcript.messages.filter(({ role }) => role === "assistant").map(spokenText),
    )
    .filter(Boolean);
const isTold = ({ unreadable, notes }) => unreadable.length + notes.length > 0;

function expectSound(read) {
  expect(read.attempts.length > 0 || isTold(read)).toBe(true);
  expect(read.unreadable.join("\n")).not.toMatch(SLIP);
  for (const one of read.attempts) attempt.parse(one);
}

describe.each(Object.entries(logSamples))("%s", (_, { of, write, isOne, isBinary, hasNoReplies }) => {
  const size = isOne ? 1 : REPLIES.length;

  test("is read back as written, however it is saved", () => {
    const read = reader();
    return forAll(
      15,
      fc.tuple(fc.array(awkwardText, { minLength: 1, maxLength: 4 }), saving),
      async ([replies, way]) => {
        const content = write(of(replies));
        const found = await read(isBinary ? content : savings[way](content));
        expect(found.unreadable).toEqual([]);
        expect(found.attempts).toHaveLength(isOne ? 1 : replies.length);
        expect(repliesIn(found)).toEqual(hasNoReplies ? [] : replies);
      },
    );
  });

  test("cut at any byte, it gives only what it held, and says if it ends in mid-record", () => {
    const read = reader();
    const content = write(of(REPLIES));
    return forAll(40, fc.tuple(share, fc.constantFrom("plain", "plain", "gzipped")), async ([at, way]) => {
      const whole = isBinary ? content : savings[way](content);
      const length = Math.floor(at * whole.length);
      const found = await read(whole.subarray(0, length));
      expectSound(found);
      const replies = repliesIn(found);
      // Nothing marks the end of a table's row, or of a file of lines.
      const isTable = content.toString().startsWith("id,");
      const isAtLineEnd = way === "plain" && !isBinary && (whole[length] === 10 || whole[length - 1] === 10);
      expect(found.attempts.length).toBeLessThanOrEqual(size);
      if (isTable)
        return expect(replies.every((reply, index) => REPLIES[index].startsWith(reply))).toBe(true);
      expect(replies).toEqual(REPLIES.slice(0, replies.length));
      if (!isAtLineEnd) expect(found.unreadable).not.toEqual([]);
    });
  });

  test("with bytes spoiled, it gives sound transcripts or says why not", () => {
    const read = reader();
    const content = write(of(REPLIES));
    return forAll(40, byteDamage, async (changes) => {
      const found = await read(withBytesDamaged(content, changes));
      expectSound(found);
      // An archive has checksums.
      if (isBinary) expect(REPLIES).toEqual(expect.arrayContaining(repliesIn(found)));
    });
  });

  test("with values spoiled, it does the same, and loses no record in silence", () => {
    const read = reader();
    const data = of(REPLIES);
    return forAll(80, valueDamage, async (changes) => {
      const found = await read(write(withValuesDamaged(data, changes)));
      expectSound(found);
      expect(found.attempts.length).toBeLessThanOrEqual(size);
      if (!isTold(found)) expect(found.attempts.length).toBeGreaterThanOrEqual(size - changes.length);
    });
  });
});

test("an audit of spoiled logs counts each transcript that can be read, and SQL agrees", () =>
  forAll(
    2,
    fc.array(valueDamage, { minLength: 4, maxLength: 4 }),
    async (damages) => {
      const logs = Object.values(logSamples).flatMap(({ of, write }) =>
        damages.map((changes) => write(withValuesDamaged(of(REPLIES), changes))),
      );
      const folder = scratch(Object.fromEntries(logs.map((content, at) => [`${at}.json`, content])));
      const paths = logs.map((_, at) => join(folder, `${at}.json`));
      const attempts = (await Promise.all(paths.map((path) => readAll(path)))).flatMap(
        (read) => read.attempts,
      );
      const distinct = new Set(attempts.map(({ retryKey }, at) => retryKey ?? at)).size;
      const summary = await audit({ paths, out: scratch() });
      expect(summary.transcripts).toBe(distinct);
      const { rows } = await sql(summary.run, "SELECT count(*) AS n FROM transcripts");
      expect(rows).toEqual([{ n: distinct }]);
    },
    { endOnFailure: true },
  ));

test.each(["Inspect's JSON", "lm-evaluation-harness"])(
  "answers are imported from %s with values spoiled, or refused",
  (format) => {
    const { of, write } = logSamples[format];
    return forAll(30, valueDamage, async (changes) => {
      const folder = scratch({ "log.json": write(withValuesDamaged(of(REPLIES), changes)) });
      const { result, refusal } = await orRefusal(() =>
        importAnswers({ logs: [join(folder, "log.json")], out: join(folder, "run") }),
      );
      if (refusal)
        return expect([refusal.includes("log.json"), SLIP.test(refusal)], refusal).toEqual([true, false]);
      expect(result.pending).toBe(0);
      expect(Object.values(result.outcomes).reduce((sum, some) => sum + some)).toBeLessThanOrEqual(
        REPLIES.length,
      );
    });
  },
);
