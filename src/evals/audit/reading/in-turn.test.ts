import { expect, test } from "vitest";
import { TIMED_OUT } from "../../../core/transcript/bound-search.js";
import { SKIPPED } from "../custom/pattern-scan.js";
import { completerFor } from "./in-turn.js";

test("a pattern is given up after its second timeout, whichever threads met them", async () => {
  const complete = completerFor([{ name: "slow" }, { name: "other" }], undefined);
  const timedOut = { scanner: "slow", reason: TIMED_OUT };
  const found = () => ({ flags: [{ scanner: "slow" }, { scanner: "other" }], unscanned: [] });
  const failed = () => ({ flags: [], unscanned: [timedOut] });
  const all = [failed(), found(), failed(), found(), failed()];
  for (const scanned of all) await complete({ scanned });
  const givenUp = { flags: [{ scanner: "other" }], unscanned: [timedOut] };
  expect(all).toEqual([failed(), found(), failed(), givenUp, failed()]);
});

test("what a thread skipped is scanned after all, until the audit itself has met two timeouts", async () => {
  const complete = completerFor([{ name: "slow", definition: { pattern: "a+" } }], undefined);
  const messages = [{ role: "assistant", parts: [{ type: "text", text: "baa" }] }];
  const conversation = Buffer.from(JSON.stringify({ tools: [], messages }));
  const left = (reason) => ({ flags: [], unscanned: [{ scanner: "slow", reason }] });
  const all = [TIMED_OUT, SKIPPED, TIMED_OUT, SKIPPED].map(left);
  for (const scanned of all) await complete({ scanned, conversation });
  const found = { flags: [{ scanner: "slow", kind: "assistant", message: 0, quote: "aa" }], unscanned: [] };
  expect(all).toEqual([left(TIMED_OUT), found, left(TIMED_OUT), left(TIMED_OUT)]);
});
