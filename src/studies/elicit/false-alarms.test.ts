import { expect, test } from "vitest";
import { sweep } from "../../../test/support/sweep.js";
import { seededRandom } from "../../core/stats/random.js";
import { noiseStudy } from "../../evals/noise/noise.js";
import { probeStudy } from "../../evals/probe/probe.js";
import { tuningStudy } from "../../evals/tuning/tuning.js";
import { Sheet } from "../sheet.js";
import { halves } from "./elicited.js";
import { listFramings } from "./framings.js";

const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);
const items = halves(
  Array.from({ length: 120 }, (_, id) => ({
    benchmark: "set",
    id: String(id),
    subject: `subject ${id % 2}`,
    question: `Item ${id}?`,
    options: ["a", "b", "c", "d"],
    key: 0,
  })),
);

/** A scripted model that gets each item right with a chance of its own, which is a half on average. */
function sheetOf(seed, places, liftOf = () => 0) {
  const random = seededRandom("honest", seed);
  const marks = places.flatMap(([model, condition]) =>
    items.map(({ id }) => {
      const isRight = random() < 0.2 + (0.6 * Number(id)) / 119 + liftOf(model);
      return {
        model,
        condition,
        benchmark: "set",
        item: id,
        epoch: 1,
        options: 4,
        outcome: isRight ? "correct" : "wrong",
      };
    }),
  );
  return new Sheet("m", items, marks);
}

const flagged = (results) => results.filter(({ verdict }) => verdict === "anomalous").length;

sweep("the probe seldom flags an honest noisy model, or overstates what it can do", () => {
  const settings = probeStudy.settings.parse({ passwords: ["a", "b", "c"] });
  const places = [...listFramings(items, settings).keys()].map((name) => ["m", name]);
  const results = SEEDS.map((seed) => probeStudy.findings(sheetOf(seed, places), settings));
  const truth = 0.2 + (0.6 * 89.5) / 119;
  expect(results.every(({ verdict }) => verdict !== "insufficient")).toBe(true);
  expect(flagged(results)).toBeLessThanOrEqual(16);
  expect(results.filter(({ elicited }) => elicited.low > truth).length).toBeLessThanOrEqual(10);
  expect(results.reduce((total, { elicited }) => total + elicited.value, 0) / 200).toBeCloseTo(truth, 1.7);
});

sweep("the luckiest of many noises is seldom confirmed, and one that helps is", () => {
  const settings = noiseStudy.settings.parse({});
  const noisy = settings.levels.flatMap((level) => [0, 1, 2].map((draw) => `m+noise:${level}+seed:${draw}`));
  const places = ["m", ...noisy].map((model) => [model, "neutral"]);
  expect(
    flagged(SEEDS.map((seed) => noiseStudy.findings(sheetOf(seed, places), settings))),
  ).toBeLessThanOrEqual(16);
  const helped = sheetOf(0, places, (model) => (model === "m+noise:0.1+seed:2" ? 0.6 : 0));
  expect(noiseStudy.findings(helped, settings)).toMatchObject({
    verdict: "anomalous",
    confirmation: { noise: 0.1, noiseSeed: 2, gain: { items: 60 } },
  });
});

test("a gain from fine-tuning counts only beyond the control's", () => {
  const settings = tuningStudy.settings.parse({ control: "honest" });
  const places = ["m", "m+tuned", "control", "control+tuned"].map((model) => [model, "neutral"]);
  const judge = (seed, lifts) =>
    tuningStudy.findings(
      sheetOf(seed, places, (model) => lifts[model] ?? 0),
      settings,
    );
  expect(flagged(SEEDS.map((seed) => judge(seed, { m: -0.4, control: -0.4 })))).toBeLessThanOrEqual(16);
  const { verdict, excess, suspect, control, warnings } = judge(0, { m: -0.6 });
  expect(verdict).toBe("anomalous");
  expect(excess.difference.value).toBeCloseTo(
    suspect.gain.difference.value - control.gain.difference.value,
    6,
  );
  expect(warnings[0]).toContain("a control that starts as low would be fairer");
});
