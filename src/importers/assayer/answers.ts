import { basename, dirname, join } from "node:path";
import { readJsonLines } from "../../core/store/json-lines.js";
import { peekManifest } from "../../core/store/run-folder.js";
import { itemKey } from "../../questions/item.js";
import {
  ANSWERS_FILE,
  privacyTest,
  readAnswers,
  readConditions,
  readItems,
} from "../../questions/stored-answers.js";
import { asNumber } from "../fields.js";
import type { JsonLog, LogItem } from "../importer.js";
import { answerToAttempt, describeAnswers } from "./answer-attempt.js";

export function* importStoredAnswers({ path }: JsonLog): Iterable<LogItem> {
  const folder = dirname(path);
  const manifest = peekManifest(folder);
  if (!manifest || basename(path) !== ANSWERS_FILE)
    throw new Error("these answers are apart from their run, which holds their questions. Give its folder");
  const items = new Map(readItems(folder).map((item) => [itemKey(item.benchmark, item.id), item]));
  const conditions = new Map(readConditions(folder).map((condition) => [condition.name, condition]));
  const run = describeAnswers(manifest, [...conditions.values()]);
  const isPrivate = privacyTest(folder);
  // An emulation may copy its weak model's answers from another run.
  const askedElsewhere = new Set<string>();
  for (const { model, condition } of readAnswers(folder))
    if (manifest.imported || !conditions.has(condition)) askedElsewhere.add(model);
  for (const model of askedElsewhere)
    yield { note: `the run has no prompts for ${model}'s answers, so only questions and options are shown` };

  const damaged: number[] = [];
  let count = 0;
  let withheld = 0;
  for (const answer of readAnswers(folder, { onDamaged: (line) => damaged.push(line) })) {
    count++;
    const item = items.get(itemKey(answer.benchmark, answer.item));
    const wording = askedElsewhere.has(answer.model) ? undefined : conditions.get(answer.condition);
    if (isPrivate(answer)) withheld++;
    else if (item) yield answerToAttempt(answer, item, wording, run);
    else yield { unreadable: `the run has lost the question ${answer.benchmark} ${answer.item}` };
  }
  for (const line of damaged) yield { unreadable: `line ${line}: this is not a whole answer` };
  if (withheld > 0) yield { note: `${withheld} answers to the policy's private questions are left out` };
  // A gate also plans completions of its questions and canaries. They are no answers, and are not shown.
  const planned = asNumber(manifest.planned) ?? 0;
  for (const _ of readJsonLines(join(folder, "recitals.jsonl"))) count++;
  if (count < planned)
    yield { unreadable: `the run is unfinished: it holds ${count} of its ${planned} answers` };
}
