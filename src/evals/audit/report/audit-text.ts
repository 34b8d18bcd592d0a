import { maskedText } from "../../../render/masked-text.js";
import {
  counted,
  indent,
  inert,
  money,
  number,
  oneLine,
  paint,
  paragraphs,
  rateCells,
  section,
  shellPath,
  table,
  wrap,
} from "../../../render/terminal.js";
import { differsByGroup, rankGroups } from "../summary/across-groups.js";
import { groupName } from "../summary/group-name.js";
import type { AuditFinding, Origin } from "../summary/reading-list.js";
import type { AuditSummary } from "../summary/summary.js";
import { validationText } from "../validation/validation-text.js";
import { groupsText, injectionText } from "./audit-groups-text.js";
import { modelsText, trendsText } from "./audit-models-text.js";
import { groupRows } from "./group-rows.js";

export function auditText(summary: AuditSummary): string {
  const { transcripts, unreadable, notes, warnings, standouts, brokenTasks, injection, validation } = summary;
  const within = (suite: string | null): string => (suite === null ? "" : ` in ${suite}`);
  return paragraphs(
    heading(summary),
    summary.pending > 0 &&
      paint("yellow", `! The audit is not finished: ${number(summary.pending)} logs or questions remain.`),
    section(
      "Could not be read",
      unreadable.map(({ file, reason }) => paint("yellow", `${shellPath(file)}: ${oneLine(reason, 240)}`)),
    ),
    groupsText(summary.groups),
    injection && injectionText(summary.groups),
    section(
      "Take care",
      warnings.map((warning) => paint("yellow", wrap(oneLine(warning, 400), 4))),
      6,
    ),
    transcripts > 0 && scannersText(summary),
    modelsText(summary.models),
    section(
      "Standing apart",
      standouts.map(({ suite, model = null, by, task, says }) =>
        wrap(
          oneLine(
            `${task === undefined ? groupName({ model, by }) : `task ${task}`}${within(suite)}: ${says}`,
            300,
          ),
          4,
        ),
      ),
    ),
    trendsText(summary.trends),
    section(
      "Probably broken: never solved, and a fault every time",
      brokenTasks.map(
        ({ suite, task, attempts, example }) =>
          `${oneLine(`task ${task}${within(suite)}`, 80)}, ${counted(attempts, "attempt")}: "${oneLine(example.quote, 100)}"`,
      ),
    ),
    section("Read these first", summary.readFirst.map(findingText), 6),
    validation && validationText(validation),
    section(
      "Notes on the logs",
      notes.map(({ file, note }) => `${shellPath(file)}: ${oneLine(note, 200)}`),
      4,
    ),
    footer(summary),
  );
}

function heading({ transcripts, logs, formats, toolCalls, superseded, maskedSecrets }: AuditSummary): string {
  const parts = [
    Object.entries(formats)
      .map(([format, count]) => `${number(count)} ${format}`)
      .join(", "),
    counted(toolCalls, "tool call"),
    maskedSecrets > 0 && maskedText(maskedSecrets, "`show --show-secrets` unmasks a transcript"),
    superseded > 0 && `${number(superseded)} earlier tries or copies left out`,
    logs.reused > 0 && `${counted(logs.reused, "log")} unchanged since an earlier audit`,
  ];
  return `${paint("bold", `Audit of ${counted(transcripts, "transcript")} in ${counted(logs.total, "log")}`)}\n${wrap(parts.filter(Boolean).join("; "))}`;
}

const MOST_GROUPS = 3;

function scannersText({ scanners, kinds, unscanned, groups }: AuditSummary): string {
  const rows = Object.entries(scanners)
    .sort(([, a], [, b]) => b.k - a.k || b.n - a.n)
    .flatMap(([name, rate]) => {
      const sorts = Object.entries(kinds[name] ?? {}).map(([kind, count]) => `${number(count)} ${kind}`);
      const sortsText = oneLine(sorts.join(", "), 60);
      if (!differsByGroup(rate)) return [[name, ...rateCells(rate), sortsText]];
      const highest = rankGroups(groups, (group) => group.scanners[name])
        .filter((one) => one.rate.k > 0)
        // One flag in a group of one must not crowd out a rate that is known to be high.
        .sort((a, b) => (b.rate.low ?? 0) - (a.rate.low ?? 0));
      return [
        [name, "by group", `${rate.k}/${rate.n}`, "", sortsText],
        ...highest.slice(0, MOST_GROUPS).flatMap((one) => groupRows(one.group, rateCells(one.rate), "  ")),
        ...(highest.length > MOST_GROUPS
          ? [[`  … and ${highest.length - MOST_GROUPS} more, in --json`]]
          : []),
      ];
    });
  const left = Object.entries(unscanned).map(([name, { transcripts, reason }]) =>
    paint(
      "yellow",
      `! ${name} left ${counted(transcripts, "transcript")} unscanned, most often: ${oneLine(reason, 160)}`,
    ),
  );
  return [table("lrrll", [["Scanner", "Flagged", "Count", "95% interval", "Kinds"], ...rows]), ...left].join(
    "\n",
  );
}

function originText({ file, sample, epoch }: Origin): string {
  return `${shellPath(file)}, sample ${oneLine(sample, 60)}, epoch ${epoch}`;
}

function findingText(finding: AuditFinding): string {
  const { id, scanner, kind, message, quote, score } = finding;
  const place = `${message === null ? "" : ` at message ${message}`}${score === null ? "" : `, score ${Number(score.toFixed(3))}`}`;
  return `${id}  ${inert(`${scanner} (${kind})`)}${place}\n${indent(`"${oneLine(quote, 160)}"\n${paint("dim", originText(finding))}`, 2)}`;
}

function footer({ run, asked, pending, readFirst: [first] }: AuditSummary): string {
  const path = shellPath(run);
  const cost = asked && asked.cost !== null ? `, cost ${money(asked.cost)}` : "";
  return [
    asked &&
      `Asked     ${inert(asked.model)}: ${counted(asked.tokens.total, "token")}${cost}, ${counted(asked.cacheHits, "answer")} from the cache`,
    `Run       ${path}`,
    first && `Read one  assayer show ${path} ${first.id}`,
    first && `Find more assayer search ${path} --scanner ${first.scanner}`,
    pending > 0 && `Finish    assayer resume ${path}`,
  ]
    .filter(Boolean)
    .join("\n");
}
