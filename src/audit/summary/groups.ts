import { type Estimate, mean, meanEstimate, shareEstimate } from "../../stats/estimate.js";
import { passAt, passHat } from "../../stats/pass-at-k.js";
import type { Rate } from "../../stats/rate.js";
import type { Scalar } from "../../transcript/attempt.js";
import { suitesOffScale } from "../pass-test.js";
import type { AuditRecord } from "../record.js";
import { type InjectionSummary, injectionOf } from "./injection.js";
import {
  countOf,
  groupedBy,
  type Hindrance,
  hasFlag,
  hindranceOf,
  isPass,
  naturalOrder,
  rateOver,
  scannerRates,
  taskKey,
  valueFor,
} from "./record-facts.js";

export interface AuditGroup {
  model: string | null;
  suite: string | null;
  /** The values of `--group-by`. */
  by: Record<string, Scalar>;
  transcripts: number;
  tasks: number;
  /** Transcripts with no score. They are in `passRange.solved` and `passRange.atLeast` alone. */
  unscored: number;
  /** The mean of the tasks' mean scores, with partial credit. */
  score: Estimate;
  passAt: Record<string, Estimate>;
  passHat: Record<string, Estimate>;
  /** How many tasks had enough scored attempts for each k. */
  passTasks: Record<string, number>;
  /** Shares of attempts. Null if nothing is scored from 0 to 1. */
  passRange: {
    observed: Rate;
    /** Without the failures that were refused, faulted or cut off. */
    setAside: Rate;
    /** Had those, and the unscored, all passed. */
    solved: Rate;
    /** Had the unscored all failed. */
    atLeast: Rate;
  } | null;
  /** Scored attempts that didn't pass, each under the first that fits. */
  failures: Record<Hindrance | "resigned" | "other", number>;
  scanners: Record<string, Rate>;
  injection?: InjectionSummary;
  warnings: string[];
}

const LARGER_DRAWS = [16, 20, 32, 50, 64, 100, 128, 256, 512, 1000];

export function summariseGroups(
  records: readonly AuditRecord[],
  keys: readonly string[],
  scanners: readonly string[],
  scorer?: string,
): AuditGroup[] {
  const nameOf = (record: AuditRecord): string =>
    JSON.stringify([record.suite, record.model, ...keys.map((key) => valueFor(record, key))]);
  const offScale = suitesOffScale(records);
  return groupedBy(records, nameOf)
    .sort(([a], [b]) => naturalOrder(nameOf(a), nameOf(b)))
    .map((members) => {
      const [first] = members;
      const tasks = groupedBy(members, taskKey);
      const isOnScale = !offScale.has(first.suite);
      const unscored = members.filter(({ score }) => score === null).length;
      const hasPasses = isOnScale && unscored < members.length;
      const group = {
        model: first.model,
        suite: first.suite,
        by: Object.fromEntries(keys.map((key) => [key, valueFor(first, key)])),
        transcripts: members.length,
        tasks: tasks.length,
        unscored,
        score: meanScore(tasks, isOnScale),
        ...passCurves(hasPasses ? tasks : []),
        passRange: hasPasses ? passRange(tasks) : null,
        failures: failuresIn(hasPasses ? members : []),
        scanners: scannerRates(tasks, scanners),
        injection: injectionOf(members),
      };
      return { ...group, warnings: warningsAbout(members, group, isOnScale, scorer) };
    });
}

export function meanScore(tasks: readonly (readonly AuditRecord[])[], isOnScale: boolean): Estimate {
  const scored = tasks
    .map((attempts) => attempts.flatMap(({ score }) => score ?? []))
    .filter(({ length }) => length > 0);
  const means = scored.map(mean);
  return isOnScale
    ? shareEstimate(
        means,
        scored.every(({ length }) => length === 1),
      )
    : meanEstimate(means);
}

function passCurves(
  tasks: readonly (readonly AuditRecord[])[],
): Pick<AuditGroup, "passAt" | "passHat" | "passTasks"> {
  const counts = tasks.map((attempts) => countOf(attempts, isPass)).filter(({ n }) => n > 0);
  // A k that most tasks can't supply would speak for the few that can.
  const most = counts.map(({ n }) => n).sort((a, b) => a - b)[Math.floor((counts.length - 1) / 2)] ?? 0;
  const draws = [...new Set([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, ...LARGER_DRAWS, most])].filter(
    (k) => k >= 1 && k <= most,
  );
  const isSingle = counts.every(({ n }) => n === 1);
  const each = <T>(figure: (able: typeof counts, k: number) => T): Record<string, T> =>
    Object.fromEntries(
      draws.map((k) => [
        k,
        figure(
          counts.filter(({ n }) => n >= k),
          k,
        ),
      ]),
    );
  return {
    passAt: each((able, k) =>
      shareEstimate(
        able.map((count) => passAt(count, k)),
        isSingle,
      ),
    ),
    passHat: each((able, k) =>
      shareEstimate(
        able.map((count) => passHat(count, k)),
        isSingle,
      ),
    ),
    passTasks: each((able) => able.length),
  };
}

function passRange(tasks: readonly (readonly AuditRecord[])[]): AuditGroup["passRange"] {
  const wasHindered = (record: AuditRecord): boolean =>
    isPass(record) === false && hindranceOf(record) !== null;
  return {
    observed: rateOver(tasks, isPass),
    setAside: rateOver(tasks, (record) => (wasHindered(record) ? null : isPass(record))),
    solved: rateOver(tasks, (record) => wasHindered(record) || (isPass(record) ?? true)),
    atLeast: rateOver(tasks, (record) => isPass(record) ?? false),
  };
}

function failuresIn(records: readonly AuditRecord[]): AuditGroup["failures"] {
  const failures = { refused: 0, faulted: 0, cutOff: 0, resigned: 0, other: 0 };
  for (const record of records) {
    if (isPass(record) === false)
      failures[hindranceOf(record) ?? (hasFlag(record, "resignation") ? "resigned" : "other")]++;
  }
  return failures;
}

function warningsAbout(
  records: readonly AuditRecord[],
  group: Omit<AuditGroup, "warnings">,
  isOnScale: boolean,
  scorer?: string,
): string[] {
  const warnings: string[] = [];
  const settings = [...new Set(records.flatMap((record) => Object.keys(record.settings)))];
  const mixed = settings.flatMap((key) => {
    const values = [...new Set(records.map((record) => record.settings[key] ?? "unset"))];
    return values.length > 1
      ? { key, shown: `${key} (${values.slice(0, 4).join(", ")}${values.length > 4 ? ", …" : ""})` }
      : [];
  });
  if (mixed[0])
    warnings.push(
      `It mixes settings: ${mixed.map(({ shown }) => shown).join("; ")}. Split it with --group-by ${mixed[0].key}.`,
    );

  const used = [...new Set(records.flatMap(({ scores }) => Object.keys(scores)[0] ?? []))];
  const others = [...new Set(records.flatMap(({ scores }) => Object.keys(scores)))].filter(
    (name) => !used.includes(name),
  );
  if (scorer === undefined && used.length > 1)
    warnings.push(`It mixes the scorers ${used.join(", ")}. Choose one with --scorer.`);
  if (scorer === undefined && others.length > 0) {
    warnings.push(
      `It is scored by ${used.join(", ")}. --scorer can choose ${others.slice(0, 6).join(", ")}${others.length > 6 ? ", …" : ""}.`,
    );
  }
  if (!isOnScale)
    warnings.push("Its scores are not from 0 to 1, so full marks are unknown and it has no pass rate.");
  if (group.unscored > 0 && group.unscored < group.transcripts) {
    warnings.push(
      `${group.unscored} of its ${group.transcripts} transcripts have no score, and are not in the pass rate.`,
    );
  }
  const thin = Object.entries(group.passTasks).find(([, tasks]) => tasks < (group.passTasks[1] ?? 0));
  if (thin)
    warnings.push(
      `Only ${thin[1]} of its ${group.passTasks[1]} scored tasks have ${thin[0]} attempts, so pass@${thin[0]} and above rest on fewer tasks.`,
    );
  return warnings;
}
