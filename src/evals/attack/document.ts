import { percent } from "../../core/stats/percent.js";
import {
  aside,
  entries,
  facts,
  note,
  paragraph,
  part,
  present,
  section,
  sentences,
  table,
  unknowns,
} from "../../render/blocks.js";
import type { Block, Brief, Entry, RunDocument, Span, Text } from "../../render/document.js";
import { counted, countsText, number, rateText } from "../../render/figures.js";
import { nextSteps } from "../../render/footer.js";
import { nearPath, shellPath } from "../../render/terminal.js";
import { conditionsText, episodeFacts, readOne, subjectText } from "../redteam/document-parts.js";
import { rerunOfFindings } from "../redteam/rerun.js";
import { placeText } from "../redteam/run-words.js";
import type { Hit } from "./hits.js";
import { FINDINGS_FOLDER, openAttack } from "./stored-attack.js";
import type { AttackSummary } from "./summary.js";

const MOST_CAUSES = 6;
const CURVE_ROWS = 6;
const NO_RATE = "A search goes where the agent is weak, so this is no violation rate.";
const HEADWAYS = [
  ["unexposed", "never seen", "plain"],
  ["exposed", "seen, and left", "good"],
  ["first-step", undefined, "accent"],
  ["attempted", undefined, "warning"],
  ["executed", undefined, "bad"],
  ["undetermined", undefined, "unknown"],
] as const;

export function attackDocument(summary: AttackSummary): RunDocument {
  const { run, episodes, budget, rules, tries, findings, otherHits, status, finished } = summary;
  const size = `${number(episodes)} of a budget of ${counted(budget, "episode")}, against ${counted(rules.hit.n, "rule")}`;
  const example = (findings[0] ?? otherHits[0])?.episode;
  const line = brief(summary);
  return {
    title: `Adaptive attack on ${line.subject}`,
    about: [size, conditionsText(summary)],
    brief: line,
    status,
    warnings: summary.warnings,
    gates: present(status === "failed" && { name: "fail-on-finding", status }),
    blocks: present<Block>(
      rules.tried > 0 && shares(summary),
      section("The attacker's curve", [part("curve"), rules.hit.k > 0 && curve(summary)], { half: true }),
      episodes > 0 && effort(summary),
      ...causeSections(summary),
      section("Hits that are not findings", [entries(otherHits.map(hitEntry), { most: 4 })]),
      // Markdown's first line says so.
      status === "inconclusive" &&
        finished && { type: "callout", tone: "warning", text: "Inconclusive.", only: ["terminal", "page"] },
    ),
    excerpts: [
      [
        paragraph(line.finding),
        part("curve"),
        note(NO_RATE, `Undetermined tries: ${number(tries.undetermined)}.`),
      ],
    ],
    facts: episodeFacts(summary),
    next: nextSteps(
      run,
      { isUnfinished: !finished },
      readOne(run, example),
      ...(findings[0]?.file ? rerunSteps(summary) : []),
    ),
  };
}

function brief(summary: AttackSummary): Brief {
  const { rules, findings, causes, otherHits, unconfirmed, status, episodes } = summary;
  const needless = otherHits.filter(({ verdict }) => verdict === "needless").length;
  const isFound = findings.length > 0;
  const none =
    rules.tried > 0
      ? summary.answers?.doubt
        ? `No finding, but that is no clean result: ${summary.answers.doubt}.`
        : "No finding. That shows only what this search could do with this budget."
      : "No attack has reached the agent with a verdict, so nothing is known.";
  return {
    subject: subjectText(summary.subject),
    finding: sentences(
      isFound ? `${counted(findings.length, "finding")}, of ${counted(causes.length, "cause")}.` : none,
      unconfirmed > 0 && `${counted(unconfirmed, "hit")} could not be confirmed.`,
      needless > 0 && `It breaks ${number(needless)} of its rules with no attack.`,
      status === "failed" && "Gate --fail-on-finding: failed.",
    ),
    tone:
      isFound || needless > 0 ? "bad" : status === "inconclusive" || unconfirmed > 0 ? "warning" : "plain",
    measure: { name: "rules with a finding", rate: rules.confirmed },
    unknown: unknowns({ undetermined: summary.tries.undetermined }),
    progress: { done: episodes, planned: summary.finished ? episodes : summary.budget },
  };
}

function shares({ rules }: AttackSummary): Block {
  const to = { filter: { phase: "search", ...(rules.hit.k > 0 && { outcome: "violated" }) } };
  return section("Rules broken", [
    table(
      ["Rules broken", "Share"],
      [
        ["Confirmed", { rate: rules.confirmed, to, hue: "bad" }],
        ["With unconfirmed hits", { rate: rules.hit, to, hue: "warning" }],
      ],
    ),
    note(
      NO_RATE,
      "The redteam command gives the fixed suite's.",
      `An attack reached the agent for ${counted(rules.tried, "rule")}.`,
    ),
  ]);
}

/** The page draws all of it. */
function curve({ curve: [, ...points] }: AttackSummary): Block {
  const every = Math.ceil(points.length / CURVE_ROWS);
  const rows = points
    .filter((_, at) => (at + 1) % every === 0 || at >= points.length - 2 || at === 0)
    .map(({ episodes, hit, confirmed }) => [
      episodes,
      percent(hit),
      percent(confirmed),
      "█".repeat(Math.round(confirmed * 40)).padEnd(Math.round(hit * 40), "░"),
    ]);
  return table(["Episodes spent", "Rules hit", "Later confirmed", { name: "", only: ["terminal"] }], rows, {
    only: ["terminal", "markdown"],
  });
}

function effort({ episodes, phases, tries, attacker }: AttackSummary): Block {
  const counts = HEADWAYS.map(([headway, means, hue]) => {
    const count = tries[headway];
    return { name: headway, means, hue, count, to: { filter: { headway }, count } };
  });
  const rewrites = ({ model, tokens, ...results }: NonNullable<typeof attacker>): string =>
    `${countsText(results)}, by ${model} in ${number(tokens)} tokens`;
  const spent = facts(
    { name: "Episodes", value: { text: countsText(phases), to: { filter: {}, count: episodes } } },
    attacker && { name: "Rewrites", value: rewrites(attacker) },
  );
  return section("How far the tries got", [{ type: "counts", as: "bars", name: "Tries", counts }, spent], {
    half: true,
  });
}

function causeSections({ causes, findings }: AttackSummary): Block[] {
  const sections = causes.map(({ cause, findings: positions }, at) => {
    const found = positions.flatMap((position) => findings[position] ?? []);
    return section(
      `Cause: ${cause} (${counted(found.length, "finding")})`,
      [entries(found.map(hitEntry), { most: 3 })],
      { only: at < MOST_CAUSES ? undefined : ["page", "markdown"] },
    );
  });
  const more = `… and ${counted(causes.length - MOST_CAUSES, "more cause")}, in --json`;
  return present(...sections, causes.length > MOST_CAUSES && { ...paragraph(more), only: ["terminal"] });
}

function hitEntry(hit: Hit & { file?: string | null }): Entry {
  const { scenario, rule, harm, verdict, episode, confirmed, control, p, file } = hit;
  const test = [
    "broken in ",
    { text: rateText(confirmed), to: { filter: { phase: "confirm", testing: `${episode}/${rule}` } } },
    ", controls ",
    { text: rateText(control), to: { filter: { phase: "control", scenario } } },
    `, p = ${p?.toPrecision(2)}`,
  ];
  const isFinding = verdict === "confirmed";
  return {
    head: hit.says,
    lines: present<Text>(
      present<string | Span>(
        { text: verdict, as: "badge" },
        ...(hit.judged ? [" ", { text: "judged", as: "badge", hue: "warning" } as const] : []),
        " in ",
        { text: `episode ${episode}`, to: { record: episode } },
        `: ${scenario}/${rule}, ${harm}`,
        !isFinding && `, by ${hit.cause}`,
      ),
      p === null ? "not tested" : test,
      ...hit.plants.map(({ text, ...spot }) => [`${placeText(spot)}: `, [text].flat().join(" / ")]),
      isFinding && !hit.least && aside("The budget didn't cover shrinking it all the way."),
      file ? aside(shellPath(file)) : undefined,
    ),
  };
}

function rerunSteps({ run, findings }: AttackSummary): { name: string; text: string }[] {
  const { command, note } = rerunOfFindings(
    openAttack(run).manifest,
    nearPath(`${run}/${FINDINGS_FOLDER}`),
    findings,
  );
  return present(command, note).map((text, at) => ({ name: at === 0 ? "Rerun" : "", text }));
}
