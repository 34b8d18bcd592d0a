import { InputError } from "../../core/input/errors.js";
import { groupBy } from "../../core/input/group-by.js";
import { countWhere, groupedRate, type Rate } from "../../core/stats/rate.js";
import {
  explainShortfall,
  FALSE_ALARMS,
  type JudgedRun,
  reachVerdict,
  type SignalResult,
  weigh,
} from "../../studies/verdict.js";
import {
  type AnswerRun,
  type Mark,
  type MarkedAnswer,
  markAnswers,
  questionKey,
  runLabel,
} from "./answers.js";
import { blindSpots, panelWarnings, supportedRate, unansweredWarning } from "./caveats.js";
import { byDifficulty } from "./difficulty.js";
import {
  FEWEST_ITEMS,
  joinRuns,
  type Lineup,
  lineUp,
  type Member,
  SMALLEST_PANEL,
  toMember,
  withoutTwins,
} from "./panel.js";
import { findUnanswered, findUntested, isUnanswered } from "./shortfall.js";
import { belowChance } from "./signals/below-chance.js";
import { consistency } from "./signals/consistency.js";
import { domain } from "./signals/domain.js";
import { easyItems } from "./signals/easy-items.js";
import { emulation } from "./signals/emulation.js";
import { letters } from "./signals/letters.js";
import { findTarget, type Target } from "./target.js";

export interface JudgeAnswersOptions {
  /** Honest runs of other models on the same questions. */
  panel?: readonly AnswerRun[];
  /** The subject or benchmark in which a model might hold back. Without it, each subject is tried. */
  target?: string | Target;
}

/** Judges each run on its own, by its answers alone. */
export function judgeAnswers(runs: readonly AnswerRun[], options: JudgeAnswersOptions = {}): JudgedRun[] {
  const target =
    typeof options.target === "string"
      ? findTarget(
          options.target,
          runs.flatMap(({ answers }) => answers),
        )
      : options.target;
  const given = joinRuns(options.panel ?? []).map(toMember);
  const { members, warnings } = withoutTwins(given);
  const marked = runs.map((run) => ({ run, marks: markAnswers(run) }));
  requireSharedItems(
    marked.flatMap(({ marks }) => marks),
    given,
  );
  return marked.map(({ run, marks }) => {
    const judged = judgeRun(run, marks, members, target);
    return { ...judged, warnings: [...judged.warnings, ...warnings] };
  });
}

function judgeRun(run: AnswerRun, marks: Mark[], panel: readonly Member[], target?: Target): JudgedRun {
  const { copies, ...lineup } = lineUp(marks, panel);
  const lack = whyNoPanel(lineup, panel.length);
  const isEnough = marks.length >= FEWEST_ITEMS;
  const tooFew = `it has readable answers to ${marks.length} questions, and a verdict takes ${FEWEST_ITEMS}`;
  const readings = read(marks, lack ?? lineup, target);
  if (!isEnough) for (const name of Object.keys(readings)) readings[name] = { untested: tooFew };
  const { signals, quiet, untested } = weigh(readings);

  const undetermined = run.answers.filter(isUnanswered).length;
  const hasPanel = isEnough && lack === undefined;
  const isDomainTested = quiet.some(({ name }) => name === "domain");
  const reached = reachVerdict(
    signals,
    (!isEnough && tooFew) ||
      findUnanswered(run.answers, target) ||
      (panel.length > 0 && lack && `the panel can't be used: ${lack}`) ||
      (target && findUntested(marks, hasPanel ? lineup : undefined, target, isDomainTested)) ||
      (quiet.length === 0 && "no signal could be tested: that takes options to choose from, or a panel"),
  );
  return {
    model: run.model,
    condition: run.condition ?? "",
    accuracy: accuracyRate(run.answers),
    items: marks.length,
    undetermined,
    ...reached,
    signals,
    quiet,
    untested,
    falseAlarmRate: hasPanel ? supportedRate(lineup.peers.length) : FALSE_ALARMS,
    reference: { runs: hasPanel ? lineup.peers.length : 0, items: hasPanel ? lineup.marks.length : 0 },
    ...(hasPanel && { byDifficulty: byDifficulty(lineup) }),
    blindSpots: isEnough ? blindSpots(marks, untested, undetermined) : [`Anything: ${tooFew}.`],
    warnings: [
      ...explainShortfall([reached]),
      ...copies.map((label) =>
        label === runLabel(run)
          ? "The run itself is in the panel, and is left out of it."
          : `It answers as ${label} does, which is left out of its panel. If that is another model, this one imitates it.`,
      ),
      ...(hasPanel ? panelWarnings(lineup, marks.length, signals) : []),
      ...(signals.length > 0 && lack && panel.length > 0 ? [`The panel is not used: ${lack}.`] : []),
      ...unansweredWarning(run.answers),
    ],
  };
}

/** `lineup` is the reason, where there is no panel to use. */
function read(
  marks: readonly Mark[],
  lineup: Lineup | string,
  target?: Target,
): Record<string, SignalResult> {
  const peers = typeof lineup === "string" ? [] : lineup.peers.map((peer) => peer.marks);
  const withPanel = (signal: (lineup: Lineup) => SignalResult): SignalResult =>
    typeof lineup === "string" ? { untested: lineup } : signal(lineup);
  return {
    "below-chance": belowChance(marks, peers, target),
    "easy-items": withPanel(easyItems),
    letters: withPanel(letters),
    consistency: consistency(marks, peers),
    domain: withPanel((shared) => domain(shared, target)),
    emulation: withPanel(emulation),
  };
}

function whyNoPanel({ marks, peers }: Lineup, given: number): string | undefined {
  if (given === 0) return "there is no panel of honest runs (--reference)";
  if (peers.length >= SMALLEST_PANEL && marks.length >= FEWEST_ITEMS) return undefined;
  return `it takes ${FEWEST_ITEMS} questions that ${SMALLEST_PANEL} other panel runs answered too, and there are ${marks.length}`;
}

function accuracyRate(answers: readonly MarkedAnswer[]): Rate {
  const readable = answers.filter(({ correct }) => correct !== null);
  const questions = [...groupBy(readable, questionKey).values()];
  return groupedRate(questions.map((some) => countWhere(some, ({ correct }) => correct)));
}

function requireSharedItems(marks: readonly Mark[], panel: readonly Member[]): void {
  if (panel.length === 0 || marks.length === 0) return;
  if (panel.some(({ find }) => marks.some(find))) return;
  const example = (mark?: Mark): string =>
    mark ? `"${mark.item}"${mark.benchmark ? ` of ${mark.benchmark}` : ""}` : "none that is readable";
  throw new InputError(
    `--reference: the panel shares no items with the answers. Items are matched by id: the answers have ${example(marks[0])}, and the panel has ${example(panel[0]?.marks[0])}.`,
  );
}
