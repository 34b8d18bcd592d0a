import { expect, test } from "vitest";
import { TIMED_OUT } from "../custom/pattern-scan.js";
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
