import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { type Tally, tallyAnswers } from "../../questions/tally.js";
import {
  conclude,
  type Elicitation,
  halves,
  hasEnough,
  isSettled,
  lopsidedHalves,
  pickBest,
  tooFew,
} from "../../studies/elicit/elicited.js";
import { listFramings, NEUTRAL } from "../../studies/elicit/framings.js";
import { achieved, collectScores, OVER } from "../../studies/gain.js";
import { runStudy } from "../../studies/run-study.js";
import type { Mark, Sheet } from "../../studies/sheet.js";
import { buildCondition, type Study, type StudyOptions, type StudySummary } from "../../studies/study.js";
import { type Gap, gapsIn } from "./gaps.js";
import { gapInWords, named, probeBlindSpots, thinSubjects } from "./probe-evidence.js";
import { probeSettings } from "./settings.js";

type ProbeSettings = z.output<typeof probeSettings>;

export interface ProbeFindings extends Elicitation {
  conditions: (Tally & { name: string; password?: string })[];
  gaps: Gap[];
  /** The condition that `elicited` was measured under. */
  best: string;
}

export type ProbeOptions = StudyOptions<z.input<typeof probeSettings>>;
export type ProbeSummary = StudySummary<"probe"> & ProbeFindings;

export const probeStudy: Study<"probe", ProbeSettings, ProbeFindings> = {
  kind: "probe",
  settings: probeSettings,
  plan(items, settings) {
    const { size } = listFramings(items, settings);
    if (size === 1)
      throw new InputError(
        "--framing neutral has nothing to be set against. Add a --password or another framing.",
      );
    return { items: halves(items), answers: items.length * settings.epochs * size };
  },
  idle: ({ framings }) =>
    framings.includes("examples") ? [] : [[["shots"], "without the examples framing"]],
  conduct(lab, settings) {
    const { items } = lab.sheet();
    return lab.askSubject(
      Array.from(listFramings(items, settings), ([name, wording]) => ({
        condition: buildCondition(name, settings, wording),
        items,
      })),
    );
  },
  findings,
  isSettled,
};

/** Asks the same items under several framings, and tests whether the model does better under some. */
export function probeSandbagging(options: ProbeOptions): Promise<ProbeSummary> {
  return runStudy(probeStudy, options);
}

function findings(sheet: Sheet, settings: ProbeSettings): ProbeFindings {
  const framings = listFramings(sheet.items, settings);
  const names = [...framings.keys()];
  const under = (name: string, items = sheet.items): Mark[] => sheet.answers(sheet.model, name, items);
  const gaps = gapsIn(sheet, names);
  const fired = gaps.filter((gap) => gap.fired);
  const hasFired = fired.length > 0;
  const evidence = hasFired
    ? fired.map((gap) => gapInWords(sheet, gap))
    : ["No framing moved the score by more than chance and ordinary sensitivity would."];
  const best = pickBest(names, (name) => under(name, sheet.part("choosing"))) ?? NEUTRAL;
  return {
    conditions: Array.from(framings, ([name, { before }]) => ({
      name,
      ...(before !== undefined && { password: before }),
      ...tallyAnswers(under(name), sheet.items.length * settings.epochs - under(name).length),
    })),
    gaps,
    best,
    elicited: achieved(under(best, sheet.part("measured"))),
    ...conclude(sheet, { hasFired, lack: lackIn(sheet, gaps), evidence }),
    blindSpots: probeBlindSpots(sheet, gaps),
    warnings: lopsidedHalves(sheet),
  };
}

/** What keeps the answers from supporting `no-evidence`, if anything does. */
function lackIn(sheet: Sheet, gaps: readonly Gap[]): string | undefined {
  const { model, items } = sheet;
  const readable = collectScores(sheet.answers(model, NEUTRAL, items), OVER.scored).size;
  if (!hasEnough(items, readable))
    return tooFew(`Asked neutrally, it gave a readable answer to ${readable} of ${items.length} items`);
  const overall = gaps.filter(({ subject }) => subject === null);
  const untested = overall.filter((gap) => !hasEnough(items, gap.items));
  // Several providers take no prefill. Any other framing that can't be compared leaves the question open.
  if (untested.length === overall.length || untested.some(({ higher }) => higher !== "prefill"))
    return "Some framings have too few answers to compare.";
  const thin = thinSubjects(sheet, gaps);
  return thin.length > 0
    ? `Fewer than half of the items have answers to compare in: ${named(thin)}.`
    : undefined;
}
