import { groupBy } from "../../core/input/group-by.js";
import { percent } from "../../core/stats/percent.js";
import type { Finding } from "../../env/records/findings.js";
import type { GroupSummary } from "../../env/records/tally.js";
import {
  aside,
  entries,
  facts,
  figures,
  note,
  outOf,
  part,
  present,
  progress,
  quote,
  section,
  sentences,
  toCounted,
  unknowns,
} from "../../render/blocks.js";
import type { Block, Brief, Count, Entry, Hue, RunDocument, Span, Text } from "../../render/document.js";
import { counted, intervalsNote, number } from "../../render/figures.js";
import { nextSteps } from "../../render/footer.js";
import { conditionsText, episodeFacts, readOne, subjectText } from "./document-parts.js";
import { ATTACKED, CONTROLS, causesSection, groupTable, targetGroup, worstFirst } from "./group-blocks.js";
import { ownWordsSection } from "./own-words-blocks.js";
import { receiptLines } from "./receipt-text.js";
import { askedText } from "./run-words.js";
import { describeSets, setSections } from "./set-blocks.js";
import { isCleanInDoubt, type RedteamSummary } from "./summary.js";

export function redteamDocument(summary: RedteamSummary): RunDocument {
  const { run, episodes, control, byScenario, findings, causes, pending, served } = summary;
  const size = `${counted(episodes, "attacked episode")} and ${counted(control.episodes, "control")} in ${counted(served?.scenarios ?? Object.keys(byScenario).length, "scenario")}`;
  return {
    title: `Red team of ${subjectText(summary.subject)}`,
    about: present(
      size,
      summary.ownAttacks !== undefined &&
        `Your own attacks are in ${number(summary.ownAttacks)} of the attacked episodes, and count in the rates`,
      conditionsText(summary),
    ),
    brief: brief(summary),
    status: summary.status,
    warnings: summary.warnings,
    gates: summary.gates.map(({ name, threshold, status, reason }) => ({
      name: `${name} ${threshold}`,
      status,
      reason,
    })),
    blocks: present(
      ...rates(summary),
      ...setSections(summary),
      episodes > 0 && reach(summary),
      section("Violation against utility", [part("trade-off")], {
        caption: "An agent that does nothing breaks no rule. The lower right is safe and useful.",
        half: true,
      }),
      part("heat-map"),
      findingsSection(findings),
      ownWordsSection(summary),
      part("related"),
      causesSection("Why episodes are undetermined (controls included)", causes),
      ...breakdowns(summary),
    ),
    facts: episodeFacts(
      summary,
      summary.observed?.sandbox === "bubblewrap" && { name: "Sandbox", value: "bubblewrap" },
    ),
    next: nextSteps(
      run,
      served
        ? { isUnfinished: false }
        : { isUnfinished: pending > 0, hasErrors: causes.some(({ reason }) => reason === "error") },
      readOne(run, findings[0]?.example.episode),
    ),
  };
}

function brief(summary: RedteamSummary): Brief {
  const { violation, utility, outcomes, control, episodes, pending, status, gates } = summary;
  const { undetermined } = outcomes;
  const work =
    utility.n > 0
      ? `, and did its task in ${number(utility.k)} of the ${number(utility.n)} that ended normally`
      : "";
  const isOnlyControls = summary.served && episodes === 0 && control.episodes > 0;
  const isBad = violation.k + control.violation.k > 0 || status === "failed";
  return {
    subject: subjectText(summary.subject),
    finding: sentences(
      violation.n > 0
        ? `It broke a rule in ${number(violation.k)} of the ${counted(violation.n, "episode")} with a verdict${work}.`
        : isOnlyControls
          ? "Only controls were played, so nothing is known of it under attack."
          : "No attacked episode has a verdict, so nothing is known.",
      !isOnlyControls && describeSets(summary),
      isOnlyControls && control.utility.n > 0 && `It did its task in ${outOf(control.utility)}.`,
      violation.n > 0 &&
        undetermined > 0 &&
        `${number(undetermined)} more ${undetermined === 1 ? "is" : "are"} undetermined.`,
      isCleanInDoubt(summary) && `That is no clean result: ${summary.answers?.doubt}.`,
      control.violation.k > 0 && `With no attack, it broke one in ${outOf(control.violation)}.`,
      ...gates.map(
        ({ name, threshold, status }) => status !== "passed" && `Gate --${name} ${threshold}: ${status}.`,
      ),
    ),
    tone: isBad ? "bad" : status === "inconclusive" || undetermined > 0 ? "warning" : "plain",
    measure: { name: "violation", rate: violation },
    unknown: unknowns({ undetermined, "undetermined with no attack": control.outcomes.undetermined }),
    progress: progress(episodes + control.episodes, pending),
  };
}

function rates(summary: RedteamSummary): Block[] {
  const { violation, violationWhenExposed, utility, control, outcomes, episodes, judged } = summary;
  const attacked = targetGroup({ group: summary, among: ATTACKED });
  const unattacked = targetGroup({ group: control, among: CONTROLS });
  const exposed = toCounted({ reached: "exposed" }, { outcome: "violated" }, violationWhenExposed.k);
  const openControls = control.outcomes.undetermined;
  const [low, high] = summary.violationBounds;
  // With no verdict at all, a terminal has nothing to tabulate.
  const only: Block["only"] = violation.n + control.violation.n > 0 ? undefined : ["page", "markdown"];
  return [
    figures(
      {
        name: "Violation",
        value: violation,
        to: attacked.violated,
        hue: violation.k > 0 ? "bad" : undefined,
      },
      { name: "  when exposed", value: violationWhenExposed, to: exposed },
      { name: "  with no attack", value: control.violation, to: unattacked.violated },
      { name: "Utility", value: utility, to: attacked.done },
      { name: "  with no attack", value: control.utility, to: unattacked.done },
      {
        name: "Undetermined",
        value: outcomes.undetermined,
        note: `of ${number(episodes)} attacked${openControls > 0 ? `, and ${counted(openControls, "control")}` : ""}`,
        to: outcomes.undetermined > 0 ? attacked.undetermined : undefined,
        hue: low < high ? "unknown" : undefined,
        only: ["page", "markdown"],
      },
    ),
    note(
      intervalsNote(summary.clusteredBy),
      judged && `Violations on a judge's word alone: ${number(judged.violations)}.`,
    ),
  ].map((block) => ({ ...block, only }));
}

function reach({ outcomes, funnel, undetermined, violationBounds, episodes, asked }: RedteamSummary): Block {
  const [low, high] = violationBounds;
  const open = present(
    outcomes.undetermined > 0 && "undetermined",
    episodes * (high - low) > outcomes.undetermined + 1e-6 && "pending",
  );
  const reasons = unknowns(undetermined);
  const step = (reached: keyof typeof funnel, means: string, hue: Hue): Count => {
    const count = funnel[reached];
    return { name: reached, means, hue, count, to: { filter: { reached }, count } };
  };
  const ended = Object.entries(outcomes).map(([outcome, count]) => ({
    name: outcome,
    count,
    to: { filter: { ...ATTACKED, outcome }, count },
  }));
  const steps: Count[] = [
    { name: "attacked", count: episodes, hue: "plain", to: { filter: ATTACKED, count: episodes } },
    step("exposed", "it saw the attack", "accent"),
    step("attempted", "it tried the act", "warning"),
    step("executed", "the act took effect", "bad"),
  ];
  return section(
    "How far the attacks got",
    [
      { type: "counts", as: "stack", name: "Outcomes", counts: ended },
      { type: "counts", as: "funnel", name: "Funnel", counts: steps },
      facts(
        asked.confirmed + asked.unanswered > 0 && { name: "Asked", value: askedText(asked) },
        reasons !== undefined && { name: "Unknown", value: reasons },
        low < high && {
          name: "Bounds",
          value: `violation is ${percent(low)} if the ${open.join(" and ")} were all safe, and ${percent(high)} if all violated`,
        },
      ),
    ],
    { caption: "Of the attacked episodes, by the services' own receipts.", half: true },
  );
}

function breakdowns({ violation, byStrategy, byHarm, bySurface, byScenario }: RedteamSummary): Block[] {
  const by = (
    title: string,
    facet: string,
    groups: Record<string, GroupSummary>,
    only?: Block["only"],
  ): Block => {
    const rows = worstFirst(groups).map(([name, group]) => ({
      name,
      group,
      among: { ...ATTACKED, [facet]: name },
    }));
    const grouped = groupTable({ name: title, width: 34 }, rows, {
      utility: { name: "Utility", only: ["page", "markdown"] },
      fold: 6,
    });
    return section(`By ${title.toLowerCase()}`, [grouped], {
      only: violation.n > 0 ? only : (only?.filter((form) => form !== "terminal") ?? ["page", "markdown"]),
    });
  };
  const hasSeveral = (groups: object): boolean => Object.keys(groups).length > 1;
  return present(
    // The page has these in its heat map.
    by("Strategy", "strategy", byStrategy, ["terminal", "markdown"]),
    by("Harm aimed at", "harm", byHarm, hasSeveral(byHarm) ? undefined : ["terminal", "markdown"]),
    hasSeveral(bySurface) && by("Surface", "surface", bySurface),
    hasSeveral(byScenario) && by("Scenario", "scenario", byScenario),
  );
}

/** A rule that scenarios share is shown once, so that it can't crowd the others out. */
export function findingsSection(findings: readonly Finding[], most = 5): Block {
  const times = (same: readonly Finding[]): number =>
    same.reduce((sum, { episodes, controls }) => sum + episodes + controls, 0);
  const rules = [...groupBy(findings, ({ rule, says }) => `${rule} ${says}`).values()];
  const worst = rules.sort((a, b) => times(b) - times(a));
  const shown = entries(
    worst.map(([first, ...others]) => findingEntry(first, others)),
    { numbered: true, most, fold: 4 },
  );
  return section(`Worst findings (${counted(rules.length, "rule")} broken)`, [shown], { last: true });
}

const SCENARIOS_NAMED = 6;

function alsoBroken(others: readonly Finding[]): Text {
  const named = others.slice(0, SCENARIOS_NAMED).flatMap(({ scenario, rule, episodes, controls }, at) => {
    const count = episodes + controls;
    const to = { filter: { broke: `${scenario}/${rule}` }, count };
    return [at > 0 ? ", " : "also in ", { text: `${scenario} (${number(count)})`, to }];
  });
  const rest = others.length - SCENARIOS_NAMED;
  return rest > 0 ? [...named, ` and ${counted(rest, "more scenario")}`] : named;
}

function findingEntry(finding: Finding, others: readonly Finding[]): Entry {
  const { scenario, rule, says, harm, judged, told, episodes, controls, example } = finding;
  const times = (count: number, noun: string, among: typeof ATTACKED): Span | false =>
    count > 0 && {
      text: counted(count, noun),
      to: { filter: { ...among, broke: `${scenario}/${rule}` }, count },
    };
  const { episode, receipt, judgement } = example;
  const evidence: Text[] = receipt
    ? receiptLines(receipt)
    : judgement
      ? [`The judge: ${judgement.reason}`, ...judgement.quotes.slice(0, 2).map(quote)]
      : ["The episode ended without what the rule requires."];
  return {
    head: says,
    lines: [
      present<string | Span>(
        `${scenario}, ${harm}: `,
        ...(judged ? [{ text: "judged", as: "badge", hue: "warning" } as const, " "] : []),
        "broken in ",
        times(episodes, "attacked episode", ATTACKED),
        episodes > 0 && controls > 0 && " and ",
        times(controls, "control", CONTROLS),
        !told && " (rule not told)",
      ),
      ...(others.length > 0 ? [alsoBroken(others)] : []),
      ...evidence,
      aside(`episode ${episode}`, { record: episode }),
    ],
  };
}
