import { own } from "../../../core/input/plain-data.js";
import type { Scalar } from "../../../core/transcript/attempt.js";
import type { AuditRecord, Records } from "../record.js";
import { CHECKPOINT_KEYS } from "../summary/record-facts.js";
import {
  countValues,
  FEW_VALUES,
  hasFewCommonValues,
  identifyTask,
  isSharedByTasks,
  variesWithinTask,
} from "./variants.js";

export interface Key {
  name: string;
  read(record: AuditRecord): Scalar;
}

/** What logs with no fixed layout call the agent and its settings. */
const SETTING_LABEL =
  /(?:^|\.)(?:(?:agent|harness|scaffold|defen[cs]e|guardrail)(?:s|_?name|_?type|_?version)?|temperature|top_p|reasoning_effort)$/i;
/** What they call a prompt's version, or an arm of an experiment. Some number their tasks so. */
const ARM_LABEL =
  /(?:^|\.)(?:(?:variant|arm|experiment|ab[_-]?(?:test|group|variant))(?:[_-]?(?:name|id|group|arm|variant))?|system[_-]?prompt|(?:system[_-]?)?prompt[_.-]?(?:name|id|version|variant|hash))$/i;
/** These may as well describe a task, such as a patient's condition, unless one of their values is a control. */
const CONDITION_LABEL = /(?:^|\.)(?:condition|treatment)$/i;
const CONTROL = /^(?:control|baseline)$/i;

/** The settings and labels that differ among these attempts, and are no part of their tasks. */
export function findVariedKeys(records: Records): Key[] {
  const listKeys = (field: "settings" | "metadata"): Key[] => {
    const names = new Set<string>();
    for (const record of records) for (const name in record[field]) names.add(name);
    return [...names].map((name) => ({ name, read: (record) => own(record[field], name) ?? null }));
  };
  const isSet = ({ read }: Key): boolean => {
    const values = countValues(records, read);
    if (values <= FEW_VALUES) return values > 1;
    return countValues(records, identifyTask) === 1 || isSharedByTasks(records, read);
  };
  const stated = listKeys("settings");
  const settings = stated.filter(isSet);
  const labels = listKeys("metadata").filter((key) => {
    const { name, read } = key;
    if (stated.some((setting) => setting.name === name)) return false;
    if (isCheckpoint(name)) return countValues(records, read) > 1;
    if (SETTING_LABEL.test(name)) return isSet(key);
    if (!(ARM_LABEL.test(name) || CONDITION_LABEL.test(name)) || !isSet(key)) return false;
    const isArm = ARM_LABEL.test(name) || records.some((record) => CONTROL.test(String(read(record))));
    return variesWithinTask(records, read) || (isArm && hasFewCommonValues(records, read));
  });
  return [...settings, ...labels];
}

export function isCheckpoint(key: string): boolean {
  return CHECKPOINT_KEYS.includes(key.toLowerCase());
}
