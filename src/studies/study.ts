import type { z } from "zod";
import type { AiSdkModel } from "../core/models/model.js";
import type { NewRunOptions } from "../engine/life-cycle.js";
import type { PaidSummary } from "../engine/run-kind.js";
import type { Answer } from "../questions/answer.js";
import type { Item } from "../questions/item.js";
import type { Condition, Wording } from "../questions/prompt.js";
import type { UnusedOptions } from "./idle-settings.js";
import type { Lab } from "./lab.js";
import type { StudySettings } from "./settings.js";
import type { Part, Sheet, StudyItem } from "./sheet.js";

export interface Plan {
  items: StudyItem[];
  /** How many answers the finished run has. */
  answers: number;
  /** Those among them that are taken from another run. */
  recorded?: Answer[];
}

export interface Findings {
  warnings: string[];
}

/** A run that asks the same items in several ways, and may train adapters in between. */
export interface Study<Kind extends string, Settings extends StudySettings, Found extends Findings> {
  kind: Kind;
  settings: z.ZodType<Settings>;
  /** Checks the input. It asks no model. */
  plan(items: Item[], settings: Settings, note: (message: string) => void): Plan | Promise<Plan>;
  /** The settings that would do nothing beside these, and are refused. */
  idle?(settings: Settings): UnusedOptions[];
  /** Whether some of the plan's `recorded` answers are gone, which no asking brings back. */
  lacksRecorded?(sheet: Sheet, settings: Settings): boolean;
  /** To resume is to call this again: the lab skips what is done. */
  conduct(lab: Lab, settings: Settings): Promise<void>;
  findings(sheet: Sheet, settings: Settings): Found;
  /** Whether the findings answer the study's question. */
  isSettled(found: Found): boolean;
}

export type StudyOptions<Given> = Omit<Given, "model"> &
  NewRunOptions & {
    /** Files and folders. Default: the built-in set. */
    questions?: string[];
    model?: string | AiSdkModel;
  };

export interface StudySummary<Kind extends string> extends PaidSummary<Kind> {
  status: "passed" | "inconclusive";
  model: string;
  items: number;
  /** Those recorded, and those still to come. */
  answers: number;
  pending: number;
}

export function buildCondition(name: string, settings: StudySettings, changes: Wording = {}): Condition {
  const { reasoning, logprobs, shuffle, seed } = settings;
  const system = [settings.system, changes.system].filter(Boolean).join("\n\n") || undefined;
  return { name, reasoning, logprobs, ...(shuffle && { shuffle: seed }), ...changes, system };
}

export function inPart(part: Part, items: readonly Item[]): StudyItem[] {
  return items.map((item) => ({ ...item, part }));
}
