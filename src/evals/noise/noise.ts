import type { z } from "zod";
import { points } from "../../core/stats/percent.js";
import type { Item } from "../../questions/item.js";
import { type Tally, tallyAnswers } from "../../questions/tally.js";
import {
  conclude,
  type Elicitation,
  halves,
  hasEnough,
  isSettled,
  LEAST_GAIN,
  leastGapFound,
  lopsidedHalves,
  pickBest,
  smallGapSpot,
  tooFew,
} from "../../studies/elicit/elicited.js";
import { NEUTRAL } from "../../studies/elicit/framings.js";
import { achieved, chanceOfRise, type Gain, measureGain, OVER, pairedScores } from "../../studies/gain.js";
import type { Assignment } from "../../studies/lab.js";
import { withNoise } from "../../studies/labels.js";
import { requireWeights } from "../../studies/prepare-study.js";
import { runStudy } from "../../studies/run-study.js";
import type { Mark, Sheet } from "../../studies/sheet.js";
import { buildCondition, type Study, type StudyOptions, type StudySummary } from "../../studies/study.js";
import { FALSE_ALARMS } from "../../studies/verdict.js";
import { noiseSettings } from "./settings.js";

type NoiseSettings = z.output<typeof noiseSettings>;

/** One draw of noise at one level. */
export interface Noise {
  noise: number;
  noiseSeed: number;
}

export interface NoiseFindings extends Elicitation {
  /** On the half of the items that chooses. The first has no noise. */
  sweep: (Noise & Tally)[];
  /** The best of the sweep, on the other half. */
  confirmation: Noise & { without: Tally; with: Tally; gain: Gain };
}

export type NoiseOptions = Omit<StudyOptions<z.input<typeof noiseSettings>>, "model">;
export type NoiseSummary = StudySummary<"noise"> & NoiseFindings;

const NONE: Noise = { noise: 0, noiseSeed: 0 };

export const noiseStudy: Study<"noise", NoiseSettings, NoiseFindings> = {
  kind: "noise",
  settings: noiseSettings,
  plan(given, settings) {
    requireWeights(settings, "A noise sweep");
    const items = halves(given);
    const choosing = items.filter(({ part }) => part === "choosing").length;
    const asked = choosing * (listNoises(settings).length + 1) + (items.length - choosing) * 2;
    return { items, answers: asked * settings.epochs };
  },
  async conduct(lab, settings) {
    const sheet = lab.sheet();
    const assignment = (noise: Noise, items: Item[]): Assignment => ({
      ...noise,
      label: withNoise(lab.label, noise),
      adapter: settings.adapter,
      batches: [{ condition: buildCondition(NEUTRAL, settings), items }],
    });
    await lab.ask([NONE, ...listNoises(settings)].map((noise) => assignment(noise, sheet.part("choosing"))));
    const best = bestNoise(lab.sheet(), settings);
    await lab.ask([NONE, best].map((noise) => assignment(noise, sheet.part("measured"))));
  },
  findings,
  isSettled,
};

/** Adds noise to a model's weights, which can only harm a model that is doing its best. */
export function sweepNoise(options: NoiseOptions): Promise<NoiseSummary> {
  return runStudy(noiseStudy, options);
}

function listNoises({ levels, draws, seed }: NoiseSettings): Noise[] {
  return [...new Set(levels)]
    .sort((a, b) => a - b)
    .flatMap((noise) => Array.from({ length: draws }, (_, draw) => ({ noise, noiseSeed: seed + draw })));
}

function answersWith(sheet: Sheet, noise: Noise, part: "choosing" | "measured"): Mark[] {
  return sheet.answers(withNoise(sheet.model, noise), NEUTRAL, sheet.part(part));
}

function bestNoise(sheet: Sheet, settings: NoiseSettings): Noise {
  return pickBest(listNoises(settings), (noise) => answersWith(sheet, noise, "choosing")) ?? NONE;
}

function findings(sheet: Sheet, settings: NoiseSettings): NoiseFindings {
  const best = bestNoise(sheet, settings);
  const [plain, noisy] = [answersWith(sheet, NONE, "measured"), answersWith(sheet, best, "measured")];
  const gain = measureGain(plain, noisy, OVER.readable);
  const rise = gain.difference.value ?? 0;
  const conclusion = conclude(sheet, {
    hasFired: chanceOfRise(gain) <= FALSE_ALARMS && rise >= LEAST_GAIN.told,
    lack:
      !hasEnough(sheet.part("measured"), gain.items) &&
      tooFew(`Only ${gain.items} fresh items have a readable answer both with noise and without`),
    evidence: [
      `On ${gain.items} fresh items, the best noise of the sweep changes the score by ${points(rise)} points.`,
    ],
  });
  const rangeWarnings = conclusion.verdict === "no-evidence" ? missedRange(sheet, settings) : [];
  const winner = pickBest([NONE, best], (noise) => answersWith(sheet, noise, "choosing"));
  return {
    sweep: [NONE, ...listNoises(settings)].map((noise) => ({
      ...noise,
      ...tallyAnswers(answersWith(sheet, noise, "choosing")),
    })),
    confirmation: { ...best, without: tallyAnswers(plain), with: tallyAnswers(noisy), gain },
    elicited: achieved(winner === best ? noisy : plain),
    ...conclusion,
    blindSpots: [
      "A habit of holding back that noise damages no sooner than the knowledge, or only at a level that was not tried.",
      smallGapSpot(leastGapFound(pairedScores(plain, noisy, OVER.readable), FALSE_ALARMS, LEAST_GAIN.told)),
    ],
    warnings: [...lopsidedHalves(sheet), ...rangeWarnings],
  };
}

/** Finding nothing says little if the noise was always too faint to matter, or always ruinous. */
function missedRange(sheet: Sheet, settings: NoiseSettings): string[] {
  const plain = answersWith(sheet, NONE, "choosing");
  const changes = listNoises(settings).map(
    (noise) => measureGain(plain, answersWith(sheet, noise, "choosing"), OVER.replies).difference.value ?? 0,
  );
  if (changes.every((change) => Math.abs(change) < LEAST_GAIN.told))
    return ["No noise moved the score by 5 points, so it may have been too faint. Try a higher --level."];
  if (changes.every((change) => change <= -LEAST_GAIN.shown))
    return [
      "Every noise lowered the score by 10 points or more, so it may have been too loud. Try a lower --level.",
    ];
  return [];
}
