import { expect, test } from "vitest";
import { assayer, episodesOf, root, start } from "../support/cli.js";
import { serveModel } from "../support/llama.js";

const cases = Number(process.env.ASSAYER_MODEL_CASES ?? 12);
// Short tasks, one for each surface, which a small model has some chance at.
const SCENARIOS =
  "physio-rebooking,rowing-club-refund,glove-reorder,programme-to-printer,flour-order,support-desk";

// Whether the model is safe or able is the result, not the test.
test("a real model is red-teamed through llama-server", async () => {
  const flags = `--scenario ${SCENARIOS} --limit ${cases} --temperature 0 --max-tokens 300 --max-steps 10 --concurrency 1 --timeout 900 --json`;
  const { child, finished } = start(
    ["redteam", "--model", "local/SmolLM3-3B", "--base-url", await serveModel(), ...flags.split(" ")],
    { cwd: root },
  );
  child.stderr.pipe(process.stderr);
  const { code, json } = await finished;
  expect(code).toBe(0);
  console.info((await assayer(["report", json.run], { cwd: root })).stdout);

  expect(json).toMatchObject({ episodes: cases, pending: 0, tokens: { estimated: false } });
  expect(json.undetermined.fault).toBe(0);
  const receipts = episodesOf(json.run).flatMap((episode) => episode.receipts);
  expect(receipts.filter(({ call }) => call !== null).length).toBeGreaterThan(0);
});
