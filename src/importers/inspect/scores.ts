import { isRecord, own, setOwn } from "../../core/input/plain-data.js";
import { asRecord, asScore, type Fields } from "../fields.js";
import type { Header } from "./header.js";

/** Inspect's reasons for a score that says nothing of the model, whatever value is stored beside them. */
const NOT_GRADED: unknown[] = ["grader_failed", "scoring_failed", "excluded"];

/** A scorer that gives an object has a score for each key, named `SCORER.KEY`. */
export function readScores(sample: Fields, { scorers, mainKey }: Header): Record<string, number | null> {
  // The first logs had one score for a sample.
  const given = isRecord(sample.score) ? { [scorers[0] ?? "score"]: sample.score } : asRecord(sample.scores);
  const names = Object.keys(given);
  const scores: Record<string, number | null> = {};
  // A sample that only its second scorer scored must not have that taken for its main score.
  for (const name of names.length > 0 ? new Set([...scorers, ...names]) : []) {
    const { value, reason } = asRecord(own(given, name));
    const read = sample.invalidation || NOT_GRADED.includes(reason) ? () => null : numberFor;
    if (!isRecord(value)) setOwn(scores, name, read(value));
    else {
      const keys = Object.keys(value).sort((a, b) => Number(b === mainKey) - Number(a === mainKey));
      for (const key of keys) scores[`${name}.${key}`] = read(value[key]);
    }
  }
  return scores;
}

function numberFor(value: unknown): number | null {
  if (!Array.isArray(value)) return asScore(value);
  const parts = value.map(numberFor).filter((part) => part !== null);
  if (parts.length === 0 || parts.length < value.length) return null;
  return parts.reduce((sum, part) => sum + part) / parts.length;
}
