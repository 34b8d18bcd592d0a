import { InputError, listFirst } from "../../core/input/errors.js";
import { suggest } from "../../core/input/suggest.js";
import type { OpenedAudit } from "./stored-audit.js";
import { listKeys, valueFor } from "./summary/record-facts.js";

const MOST_SHOWN = 20;

/** The faults that show only once the logs are read: none was readable, or none has a name that the user gave. */
export function refuseUnusable({ records, logs, manifest: { settings } }: OpenedAudit): void {
  const reasons = logs.flatMap(({ file, unreadable }) => unreadable.map((reason) => `${file}: ${reason}`));
  if (records.length === 0) {
    if (reasons.length === 0) return;
    throw new InputError(["No transcript could be read.", ...listFirst(reasons, MOST_SHOWN)].join("\n"));
  }
  const { scorer, groupBy, trend } = settings;
  if (scorer !== undefined && !records.some(({ scores }) => Object.hasOwn(scores, scorer))) {
    throw new InputError(
      `--scorer: no log has "${scorer}". ${suggest(
        scorer,
        records.flatMap(({ scores }) => Object.keys(scores)),
      )}`,
    );
  }
  const named = [
    ...groupBy.map((key) => ["--group-by", key] as const),
    ...(trend === undefined ? [] : [["--trend", trend] as const]),
  ];
  for (const [flag, key] of named) {
    if (records.some((record) => valueFor(record, key) !== null)) continue;
    throw new InputError(`${flag}: no transcript has "${key}". ${suggest(key, listKeys(records))}`);
  }
}
