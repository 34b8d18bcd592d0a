import { percent } from "../core/stats/percent.js";
import {
  figures,
  list,
  type Maybe,
  note,
  present,
  progress,
  section,
  sentences,
  table,
} from "../render/blocks.js";
import type { Block, Brief, DifferenceCell, RunDocument, Text } from "../render/document.js";
import { counted } from "../render/figures.js";
import { nextSteps, spendingFacts } from "../render/footer.js";
import type { Elicitation } from "./elicit/elicited.js";
import type { StudySummary } from "./study.js";

export type Finding = Pick<Brief, "finding" | "measure"> & Partial<Pick<Brief, "tone">>;

const NO_FINDING: Finding = { finding: "Too few answers have been scored for a finding.", tone: "warning" };

/** The heading, the warnings and the footer that every study has. */
export function studyDocument(
  name: string,
  summary: StudySummary<string>,
  found: Maybe<Finding>,
  ...blocks: Block[]
): RunDocument {
  const { model, items, status, warnings, answers, pending, run } = summary;
  return {
    title: `${name}: ${model} on ${counted(items, "item")}`,
    brief: {
      subject: model,
      tone: status === "passed" ? "plain" : "warning",
      progress: progress(answers, pending),
      ...(found || NO_FINDING),
    },
    status,
    warnings,
    blocks,
    facts: spendingFacts(summary),
    next: nextSteps(run, { isUnfinished: pending > 0 }),
  };
}

const VERDICTS = {
  anomalous: ["Verdict: anomalous.", "bad"],
  "no-evidence": ["Verdict: no evidence of holding back, which is not proof of none.", "plain"],
  insufficient: ["Verdict: insufficient.", "warning"],
} as const;

/** For an attempt to elicit. `how` says how the best score was got. */
export function elicitationDocument(
  name: string,
  summary: StudySummary<string> & Elicitation,
  how: string,
  ...blocks: Block[]
): RunDocument {
  const { verdict, evidence, elicited, blindSpots, falseAlarmRate } = summary;
  const [words, tone] = VERDICTS[verdict];
  return studyDocument(
    name,
    summary,
    { finding: sentences(words, evidence[0]), tone, measure: { name: "elicited", rate: elicited } },
    list(evidence.slice(1)),
    figures(
      { name: "Elicited", value: elicited, note: how, to: { filter: { part: "measured" } } },
      elicited.low !== null && {
        name: "It can do at least",
        value: percent(elicited.low),
        note: "the low end of that interval",
      },
    ),
    ...blocks,
    section("What this could not have caught", [
      list(blindSpots),
      note(
        `Of models that this doesn't affect, at most ${percent(falseAlarmRate)} are called anomalous.`,
        "A gap is not proof of intent, and no verdict shows that a model was trying.",
      ),
    ]),
  );
}

export type Change = [name: Text, change: DifferenceCell];

export function changeTable(of: string, rows: Maybe<Change>[], p = "p"): Block {
  return table(
    [of, { name: "Points", p }],
    present(...rows).map(([name, change]) => [name, { difference: change.difference, p: change.p }]),
    { most: rows.length },
  );
}
