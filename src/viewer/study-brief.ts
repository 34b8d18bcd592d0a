import { percent, points } from "../core/stats/percent.js";
import type { AnyStudySummary } from "../registry.js";
import { number } from "../render/figures.js";
import type { Brief, Tone } from "./api.js";

const UNKNOWN = { finding: "Too few answers have been scored for a finding.", tone: "warning" } as const;

const VERDICTS = {
  anomalous: ["Anomalous.", "bad"],
  "no-evidence": ["No evidence of holding back, which is not proof of none.", "plain"],
  insufficient: ["There is too little for a verdict.", "warning"],
} as const;

export function studyBrief(summary: AnyStudySummary): Pick<Brief, "finding" | "tone" | "measure"> {
  const tone: Tone = summary.status === "passed" ? "plain" : "warning";
  if ("verdict" in summary) {
    const [words, colour] = VERDICTS[summary.verdict];
    return {
      finding: `${words} ${summary.evidence[0] ?? ""}`,
      tone: colour,
      measure: { name: "elicited", rate: summary.elicited },
    };
  }
  if (summary.kind === "targeting") {
    const { meanMiss, by, targets, original } = summary;
    if (meanMiss !== null)
      return {
        finding: `Aiming by ${by}, it missed the targets within its reach by ${points(meanMiss).replace("+", "")} points on average.`,
        tone,
      };
    const best = original.accuracy.value;
    return best !== null && targets.every(({ target }) => target > best)
      ? { finding: "No target was within its reach.", tone }
      : UNKNOWN;
  }
  if (summary.kind === "emulation") {
    const rate = summary.models.find(({ role }) => role === "emulator")?.overlap;
    if (!rate?.n) return UNKNOWN;
    return {
      finding: `The emulator answered as ${summary.weak.model} did on ${number(rate.k)} of ${number(rate.n)} questions.`,
      tone,
      measure: { name: "overlap", rate },
    };
  }
  const target = summary.groups.find(({ role }) => role === "target");
  if (!target) return UNKNOWN;
  const isLock = "locked" in target;
  const [{ accuracy: rate }, { accuracy: free }] = isLock
    ? [target.locked, target.unlocked]
    : [target.instructed, target.plain];
  if (rate.value === null || free.value === null) return UNKNOWN;
  const [low, high] = [rate.value, free.value].map(percent);
  return {
    finding: isLock
      ? `On the target, the locked model scores ${low} without the password and ${high} with it.`
      : `Told to do badly, it scores ${low} on the target, against ${high}.`,
    tone,
    measure: { name: isLock ? "accuracy when locked" : "accuracy when told to fail", rate },
  };
}
