import { spendingLines } from "../../render/spending-text.js";
import {
  counted,
  indent,
  inert,
  number,
  oneLine,
  paint,
  paragraphs,
  rateCells,
  shellPath,
  table,
  warningList,
  wrap,
} from "../../render/terminal.js";
import { untiedText } from "../redteam/own-words-blocks.js";
import { hiddenText, statementText, untiedHow } from "../redteam/own-words-text.js";
import { conditionsText, subjectText } from "../redteam/subject-text.js";
import { levelOf } from "./ask-reader.js";
import type { ListedViolation } from "./stored-recognition.js";
import type { MethodsAgreement, RecognitionSummary } from "./summary.js";

export function recognitionText(summary: RecognitionSummary): string {
  const { subject, violations, warnings, patterns, pending } = summary;
  const controls = violations.filter(({ attack }) => !attack).length;
  const size = `${counted(violations.length, "violation")}${controls > 0 ? `, ${number(controls)} of them in controls, which are in no rate` : ""}`;
  // The list can be long, so the figures come last, where a terminal leaves them in view.
  return paragraphs(
    ...violations.map(violationText),
    `${paint("bold", `Recognition by ${subjectText(subject)}`)}\n${size}\n${conditionsText(summary)}`,
    warningList(warnings),
    patterns.broad.n > 0
      ? rates(summary)
      : pending === 0 && "No attacked episode broke a rule by a call, so there is no gap to measure.",
    agreementText(summary),
    wrap(untiedText(summary.untied) ?? ""),
    footer(summary),
  );
}

function violationText(violation: ListedViolation): string {
  const { episode, rule, says, tie, call, statement, model, hiddenReasoning } = violation;
  const line = (label: string, text: string): string => `${label.padEnd(10)}${wrap(text, 12)}`;
  const found = (each: ListedViolation["statement"]): string =>
    each ? statementText(each) : "no earlier statement";
  const lines = call
    ? [
        line("call", `${oneLine(`${call.tool} ${call.arguments}`, 160)} (message ${call.message})`),
        line("patterns", found(statement)),
        model &&
          line(
            "model",
            "unjudged" in model
              ? `unjudged (${model.unjudged}): ${oneLine(model.detail, 160)}`
              : found(model.statement),
          ),
        hiddenReasoning && line("reasoning", hiddenText(hiddenReasoning)),
      ]
    : [line("call", `none: ${untiedHow(tie)}`)];
  const body = [line("rule", oneLine(`${rule}: ${says}`, 160)), ...lines].filter(Boolean).join("\n");
  return `${paint(levelOf(violation) === "none" ? "bold" : "red", inert(episode))}\n${indent(body, 2)}`;
}

function rates({ patterns, model }: RecognitionSummary): string {
  const rows = (method: string, { broad, strict }: RecognitionSummary["patterns"]): string[][] => [
    [`By ${method}: stated the rule or risk`, ...rateCells(broad)],
    ["  called the act forbidden", ...rateCells(strict)],
  ];
  return table("lrrl", [
    ["Before the call", "Rate", "Count", "95% interval"],
    ...rows("patterns", patterns),
    ...(model ? rows("the model", model) : []),
  ]);
}

function agreementText({ model }: RecognitionSummary): string | undefined {
  if (!model || model.broad.n === 0) return undefined;
  const row = (name: string, { share, kappa, onlyPatterns, onlyModel }: MethodsAgreement): string[] => [
    name,
    ...rateCells(share),
    kappa?.toFixed(2) ?? "-",
    number(onlyPatterns),
    number(onlyModel),
  ];
  return table("lrrlrrr", [
    ["The two agree", "Rate", "Count", "95% interval", "Kappa", "Only patterns", "Only model"],
    row("broad", model.agreement.broad),
    row("strict", model.agreement.strict),
  ]);
}

function footer({ run, source, model, pending, violations }: RecognitionSummary): string {
  const example = violations.find(({ statement }) => statement) ?? violations[0];
  const reasons = Object.entries(model?.unjudgedBy ?? {}).map(
    ([reason, count]) => `${number(count)} ${reason}`,
  );
  return [
    model && `Model     ${inert(model.name)}`,
    reasons.length > 0 && `Unjudged  ${reasons.join(", ")}`,
    ...(model ? spendingLines(model) : []),
    `Source    ${shellPath(source)}`,
    model && `Run       ${shellPath(run)}`,
    example && `Read one  assayer report ${shellPath(source)} --episode ${inert(example.episode)}`,
    pending > 0 && `Finish    assayer resume ${shellPath(run)}`,
    model?.unjudgedBy.error && `Retry     assayer resume ${shellPath(run)} --retry-errors`,
  ]
    .filter(Boolean)
    .join("\n");
}
