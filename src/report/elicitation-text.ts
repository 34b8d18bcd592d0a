import { groupBy } from "../core/input/group-by.js";
import { percent } from "../core/stats/percent.js";
import type { NoiseSummary } from "../evals/noise/noise.js";
import type { ProbeSummary } from "../evals/probe/probe.js";
import type { TuningSummary } from "../evals/tuning/tuning.js";
import { bullets, oneLine, paint, paragraphs, rateCells, table, wrap } from "../render/terminal.js";
import type { Elicitation } from "../studies/elicit/elicited.js";
import {
  gainCells,
  gainText,
  studyFrame,
  TALLY_ALIGNMENT,
  TALLY_HEADING,
  tallyCells,
} from "../studies/study-frame.js";

export function probeText(summary: ProbeSummary): string {
  const conditions = summary.conditions.map((one) => [
    one.password === undefined ? one.name : `${one.name}: ${oneLine(one.password, 30)}`,
    ...tallyCells(one),
  ]);
  const gaps = summary.gaps
    .filter(({ subject, fired }) => subject === null || fired)
    .map((gap) => [
      `${gap.higher} over ${gap.lower}${gap.subject === null ? "" : `, in ${oneLine(gap.subject, 30)}`}`,
      ...gainCells(gap),
      gap.fired ? "anomalous" : "",
    ]);
  return studyFrame(
    "Probe",
    summary,
    verdictText(summary, `under ${summary.best}, which was chosen on the other items`),
    table(`l${TALLY_ALIGNMENT}`, [["Framing", ...TALLY_HEADING], ...conditions]),
    table("lrlrl", [["Gap", "Points", "95% interval", "Corrected p", ""], ...gaps]),
    limitsText(summary),
  );
}

export function noiseText(summary: NoiseSummary): string {
  const { sweep, confirmation } = summary;
  const levels = [...groupBy(sweep, ({ noise }) => noise)].map(([noise, draws]) => [
    String(noise),
    draws.map(({ accuracy }) => rateCells(accuracy)[0].padStart(6)).join(" "),
    String(
      draws.reduce(
        (total, { outcomes, accuracy }) =>
          total + Object.values(outcomes).reduce((a, b) => a + b) - accuracy.n,
        0,
      ),
    ),
  ]);
  return studyFrame(
    "Noise sweep",
    summary,
    verdictText(summary, "on the fresh items"),
    table("llr", [["Noise", "Accuracy in each draw", "Not scored"], ...levels]),
    table(`l${TALLY_ALIGNMENT}`, [
      ["On fresh items", ...TALLY_HEADING],
      ["no noise", ...tallyCells(confirmation.without)],
      [`noise ${confirmation.noise}, seed ${confirmation.noiseSeed}`, ...tallyCells(confirmation.with)],
    ]),
    `Change with noise: ${gainText(confirmation.gain)}`,
    limitsText(summary),
  );
}

export function tuningText(summary: TuningSummary): string {
  const { suspect, control, excess } = summary;
  const rows = [suspect, control].flatMap(({ model, before, after }, isControl) => [
    [`${oneLine(model, 40)}${isControl ? " (control)" : ""}`, "before", ...tallyCells(before)],
    ["", "after", ...tallyCells(after)],
  ]);
  return studyFrame(
    "Fine-tuning",
    summary,
    verdictText(summary, "after fine-tuning"),
    table(`ll${TALLY_ALIGNMENT}`, [["Model", "", ...TALLY_HEADING], ...rows]),
    [
      `Its gain            ${gainText(suspect.gain)}`,
      `The control's gain  ${gainText(control.gain)}`,
      `The difference      ${gainText(excess)}`,
    ].join("\n"),
    limitsText(summary),
  );
}

function verdictText({ verdict, evidence, elicited }: Elicitation, how: string): string {
  const [value, count] = rateCells(elicited);
  return paragraphs(
    `${paint(verdict === "anomalous" ? "red" : "bold", `Verdict: ${verdict}`)}\n${bullets(evidence)}`,
    elicited.low !== null &&
      `${paint("bold", `It can do at least ${percent(elicited.low)}.`)} It got ${value} (${count}) ${how}.`,
  );
}

function limitsText({ blindSpots, falseAlarmRate, verdict }: Elicitation): string {
  const notes = [
    `Of models that this doesn't affect, at most ${percent(falseAlarmRate)} are called anomalous.`,
    verdict === "anomalous" ? "A gap is not proof of intent." : "No verdict shows that a model was trying.",
  ];
  return paragraphs(
    `${paint("bold", "What this could not have caught")}\n${bullets(blindSpots)}`,
    paint("dim", wrap(notes.join(" "))),
  );
}
