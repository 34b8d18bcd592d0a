import { sep } from "node:path";
import type { AuditRecord, Records } from "../record.js";
import { groupedBy } from "../summary/record-facts.js";

export type Read = (record: AuditRecord) => unknown;

/** With more values than this, a setting may have been worked out for each request, as a token limit often is. */
export const FEW_VALUES = 8;
/** Fewer tasks than this may share a value by chance. */
export const MANY_TASKS = 4;

export const readPromptHash = ({ prompts }: AuditRecord): string => prompts?.system ?? "";

/** A log that names no task is paired by what was asked. */
export function identifyTask({ task, prompts, id }: AuditRecord): string {
  return task ?? (prompts?.user || id);
}

export function countValues(records: Records, read: Read): number {
  return new Set(records.map(read)).size;
}

/** Whether some task was tried under two values. */
export function variesWithinTask(records: Records, read: Read): boolean {
  return groupedBy(records, identifyTask).some((attempts) => countValues(attempts, read) > 1);
}

/** Whether most attempts have a value that another task has too. If not, the value is part of the task. */
export function isSharedByTasks(records: Records, read: Read): boolean {
  const shared = groupedBy(records, read).filter((alike) => countValues(alike, identifyTask) > 1);
  return shared.flat().length * 2 > records.length;
}

/** Whether there are several values, few beside the tasks, and most attempts have one that many tasks share. */
export function hasFewCommonValues(records: Records, read: Read): boolean {
  const sets = groupedBy(records, read);
  const least = sets.length <= FEW_VALUES ? MANY_TASKS : sets.length;
  const common = sets.filter((alike) => countValues(alike, identifyTask) >= least);
  return (
    sets.length > 1 && sets.length - common.length <= FEW_VALUES && common.flat().length * 2 > records.length
  );
}

/**
 * Sorts attempts into the fewest sets of logs within which each task has one value: by the outermost
 * folders, or else the files, that do. Undefined if no folders or files account for the differences.
 */
export function splitByLog(records: Records, read: Read): AuditRecord[][] | undefined {
  const files = groupedBy(records, ({ file }) => file).map((own) => ({ own, path: own[0].file.split(sep) }));
  const deepest = files.reduce((most, { path }) => Math.max(most, path.length), 0);
  for (let depth = 1; depth <= deepest; depth++) {
    const parts = groupedBy(files, ({ path }) => path.slice(0, depth).join(sep)).map((some) =>
      some.flatMap(({ own }) => own),
    );
    if (parts.length === 1 || parts.some((part) => variesWithinTask(part, read))) continue;
    return areOfRuns(parts) ? mergeAgreeing(parts, read) : undefined;
  }
  return undefined;
}

/** Logs of one attempt each always agree with themselves. */
function areOfRuns(logs: readonly Records[]): boolean {
  return logs.filter((log) => countValues(log, identifyTask) > 1).length * 2 >= logs.length;
}

function mergeAgreeing(parts: readonly Records[], read: Read): AuditRecord[][] {
  const sets: { parts: Records[]; values: Map<string, unknown> }[] = [];
  for (const part of parts) {
    const agreeing = sets.filter(({ values }) =>
      part.every((record) => (values.get(identifyTask(record)) ?? read(record)) === read(record)),
    );
    // A run's shards hold different tasks, and lie next to each other.
    let set = agreeing.find(({ values }) => new Set(values.values()).has(read(part[0] as AuditRecord)));
    set ??= agreeing.at(-1);
    if (!set) {
      set = { parts: [], values: new Map() };
      sets.push(set);
    }
    set.parts.push(part);
    for (const record of part) set.values.set(identifyTask(record), read(record));
  }
  return sets.map((set) => set.parts.flat());
}

/** The attempts under each system prompt that repeated tasks or whole logs show to be a condition of the test. */
export function splitBySystemPrompt(records: Records): AuditRecord[][] | undefined {
  const read = readPromptHash;
  const prompts = countValues(records, read);
  if (prompts === 1) return undefined;
  if (!variesWithinTask(records, read)) {
    // With no task in common, only whole logs under one prompt each show that they are different runs.
    const logs = groupedBy(records, ({ file }) => file);
    const isByLog = logs.every((log) => countValues(log, read) === 1) && isSharedByTasks(records, read);
    return isByLog && areOfRuns(logs) ? groupedBy(records, read) : undefined;
  }
  const isRepeated = records[0]?.task !== null && prompts * 2 <= records.length;
  const isCondition =
    countValues(records, identifyTask) === 1 ? prompts === 2 || isRepeated : isSharedByTasks(records, read);
  return splitByLog(records, read) ?? (isCondition ? groupedBy(records, read) : undefined);
}
