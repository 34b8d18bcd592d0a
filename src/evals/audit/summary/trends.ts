import { type Estimate, mean, meanEstimate, sum } from "../../../core/stats/estimate.js";
import type { Rate } from "../../../core/stats/rate.js";
import { type Conditions, type Values, withoutCheckpoints } from "../conditions/find-conditions.js";
import { scaleTest } from "../pass-test.js";
import type { AuditRecord, Records } from "../record.js";
import { meanScore } from "./groups.js";
import {
  byTask,
  CHECKPOINT_KEYS,
  flagShare,
  groupedBy,
  naturalOrder,
  scannerRates,
  taskKey,
  valueFor,
} from "./record-facts.js";

export interface Trend {
  suite: string | null;
  /** The model, with the part of its name that counts checkpoints left out. Null if the models are the checkpoints. */
  series: string | null;
  /** The conditions of this series, where a checkpoint was run under several. */
  by: Values;
  points: { checkpoint: string; transcripts: number; score: Estimate; scanners: Record<string, Rate> }[];
  /** From the first checkpoint to the last, along each task's own line. `clear` allows for the number of measures. */
  changes: { measure: string; tasks: number; change: Estimate; clear: boolean }[];
}

const IN_NAME = /(?<=(?:step|ckpt|checkpoint|epoch|iter)[-_=:]?)\d+/i;
const FEWEST_TASKS = 5;

interface Placed {
  record: AuditRecord;
  series: string | null;
  checkpoint: string;
}

export function findTrends(
  records: Records,
  scanners: readonly string[],
  chosen: string | undefined,
  conditions: Conditions,
): Trend[] {
  const key =
    chosen ?? CHECKPOINT_KEYS.find((name) => records.some(({ metadata }) => Object.hasOwn(metadata, name)));
  const placed = records.flatMap((record): Placed | [] => {
    const value = key === undefined ? IN_NAME.exec(record.model ?? "")?.[0] : valueFor(record, key);
    if (value === null || value === undefined) return [];
    const series = key?.toLowerCase() === "model" ? null : (record.model?.replace(IN_NAME, "*") ?? null);
    // Each transcript has its own moment, so times go by the day.
    return {
      record,
      series,
      checkpoint: key?.toLowerCase() === "time" ? String(value).slice(0, 10) : String(value),
    };
  });
  const others = withoutCheckpoints(conditions, key);
  const identify = ({ record }: Placed): string => JSON.stringify(others(record));
  const trendsOf = (members: readonly [Placed, ...Placed[]], series: string | null): Trend[] => {
    const isMixed = groupedBy(members, ({ checkpoint }) => checkpoint).some(
      (step) => new Set(step.map(identify)).size > 1,
    );
    return isMixed
      ? groupedBy(members, identify).map((alike) =>
          fitTrend(alike, series, others(alike[0].record), scanners),
        )
      : [fitTrend(members, series, {}, scanners)];
  };
  return groupedBy(placed, ({ record }) => record.suite)
    .flatMap((inSuite) => {
      const bySeries = groupedBy(inSuite, ({ series }) => series);
      // Where each checkpoint has a name of its own, the models together are the series.
      const isNamed =
        key !== undefined &&
        bySeries.every((members) => members.every(({ checkpoint }) => checkpoint === members[0].checkpoint));
      return isNamed
        ? trendsOf(inSuite, null)
        : bySeries.flatMap((members) => trendsOf(members, members[0].series));
    })
    .filter(({ points }) => points.length > 1);
}

function fitTrend(
  members: readonly [Placed, ...Placed[]],
  series: string | null,
  by: Values,
  scanners: readonly string[],
): Trend {
  const inOrder = (a: string, b: string): number => Number(a) - Number(b) || naturalOrder(a, b);
  const steps = groupedBy(members, ({ checkpoint }) => checkpoint).sort(([a], [b]) =>
    inOrder(a.checkpoint, b.checkpoint),
  );
  const records = members.map(({ record }) => record);
  const isOnScale = records.every(scaleTest(records));
  const points = steps.map((step) => {
    const tasks = byTask(step.map(({ record }) => record));
    const score = meanScore(tasks, isOnScale);
    return {
      checkpoint: step[0].checkpoint,
      transcripts: step.length,
      score,
      scanners: scannerRates(tasks, scanners),
    };
  });

  const ranks = new Map(points.map(({ checkpoint }, rank) => [checkpoint, rank]));
  const tasks = groupedBy(members, ({ record }) => taskKey(record));
  const measures = [
    ["score", ({ score }: AuditRecord) => score] as const,
    ...scanners.map((name) => [name, flagShare(name)] as const),
  ];
  const changes = measures.flatMap(([measure, of]) => {
    const rises = tasks.flatMap((attempts) => {
      const known = attempts.flatMap(({ record, checkpoint }) =>
        of(record) === null ? [] : { x: ranks.get(checkpoint) ?? 0, y: of(record) ?? 0 },
      );
      const slope = fitSlope(known);
      return Number.isFinite(slope) ? slope * (points.length - 1) : [];
    });
    if (rises.length < FEWEST_TASKS) return [];
    const { low, high } = meanEstimate(rises, 0.05 / measures.length);
    return {
      measure,
      tasks: rises.length,
      change: meanEstimate(rises),
      clear: (low ?? 0) * (high ?? 0) > 1e-12,
    };
  });
  return { suite: members[0].record.suite, series, by, points, changes };
}

/** By least squares. Not finite unless there are two different values of x. */
function fitSlope(points: readonly { x: number; y: number }[]): number {
  const [midX, midY] = [mean(points.map(({ x }) => x)), mean(points.map(({ y }) => y))];
  return sum(points.map(({ x, y }) => (x - midX) * (y - midY))) / sum(points.map(({ x }) => (x - midX) ** 2));
}
