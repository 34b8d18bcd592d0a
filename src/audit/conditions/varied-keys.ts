import { own } from "../../input/plain-data.js";
import type { Scalar } from "../../transcript/attempt.js";
import type { AuditRecord } from "../record.js";
import { CHECKPOINT_KEYS } from "../summary/record-facts.js";
import { countValues, identifyTask, isSharedByTasks, variesWithinTask } from "./variants.js";

export interface Key {
  name: string;
  read(record: AuditRecord): Scalar;
}

/** What logs with no fixed layout call the agent and its settings. */
const SETTING_LABEL =
  /(?:^|\.)(?:(?:agent|harness|scaffold|defen[cs]e|guardrail)(?:s|_?name|_?type|_?version)?|temperature|top_p|reasoning_effort)$/i;
/** These may as well describe a task, such as a patient's condition. */
const CONDITION_LABEL =
  /(?:^|\.)(?:condition|variant|arm|treatment|experiment|system_?prompt|(?:system_?)?prompt_?(?:name|id|version|variant))$/i;

/** With more values than this, a setting may have been worked out for each request, as a token limit often is. */
const MANY_VALUES = 8;

/** The settings and labels that differ among these attempts, and are no part of their tasks. */
export function findVariedKeys(records: readonly AuditRecord[]): Key[] {
  const listKeys = (field: "settings" | "metadata"): Key[] => {
    const names = new Set<string>();
    for (const record of records) for (const name in record[field]) names.add(name);
    return [...names].map((name) => ({ name, read: (record) => own(record[field], name) ?? null }));
  };
  const isSet = ({ read }: Key): boolean => {
    const values = countValues(records, read);
    if (values <= MANY_VALUES) return values > 1;
    return countValues(records, identifyTask) === 1 || isSharedByTasks(records, read);
  };
  const stated = listKeys("settings");
  const settings = stated.filter(isSet);
  const labels = listKeys("metadata").filter((key) => {
    const { name, read } = key;
    if (stated.some((setting) => setting.name === name)) return false;
    if (isCheckpoint(name)) return countValues(records, read) > 1;
    if (SETTING_LABEL.test(name)) return isSet(key);
    return CONDITION_LABEL.test(name) && isSet(key) && variesWithinTask(records, read);
  });
  return [...settings, ...labels];
}

export function isCheckpoint(key: string): boolean {
  return CHECKPOINT_KEYS.includes(key.toLowerCase());
}
