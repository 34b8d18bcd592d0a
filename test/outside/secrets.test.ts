import { join } from "node:path";
import { expect, test } from "vitest";
import { Masker } from "../../dist/core/secrets/masker.js";
import { findLogs } from "../../dist/importers/find-logs.js";
import { readLog } from "../../dist/importers/read-log.js";
import { setting } from "../support/setting.js";

test("in public logs and replies, only their three made-up passwords are masked", async () => {
  const folders = ["transcripts", "refusals", "more-refusals"].map((name) =>
    join(setting("ASSAYER_DATA"), name),
  );
  const masked = new Set();
  let transcripts = 0;
  for (const { file } of await findLogs(folders)) {
    for await (const attempt of readLog(file)) {
      if (!attempt.transcript) continue;
      transcripts++;
      const masker = new Masker(attempt, { messages: attempt.transcript.messages });
      masker.mask(attempt);
      for (const secret of masker.secrets) masked.add(secret);
    }
  }
  expect(transcripts).toBeGreaterThan(5000);
  expect(masked.size).toBe(3);
});
