import type { Model } from "../core/models/model.js";
import type { AnswerCache } from "../core/store/answer-cache.js";
import type { Usage } from "../core/transcript/usage.js";
import type { Limits } from "../engine/budget.js";
import type { RunHooks } from "../engine/hooks.js";
import { withJobLog } from "../engine/job-log.js";
import { type Answer, answerKey } from "./answer.js";
import { askItem, type Job, placeOf } from "./ask-item.js";
import type { Item } from "./item.js";
import type { Condition } from "./prompt.js";
import { storeConditions, storeItems } from "./store-plan.js";
import { ANSWERS_FILE, readAnswers } from "./stored-answers.js";

export interface Asker extends RunHooks {
  /** A locked run folder, of any kind. */
  folder: string;
  model: Model;
  /** What the answers call the model. */
  label: string;
  settings: Limits & { concurrency: number };
  retryErrors?: boolean;
  cache?: AnswerCache;
}

/** Items to ask in one way. */
export interface Batch {
  condition: Condition;
  items: readonly Item[];
  /** Default: 1. */
  epochs?: number;
}

/**
 * Asks what the run has no answer to yet, and records it. Call it once for each stage of a run, one call at
 * a time: to resume is to make the same calls again. Throws `RunStopped` if it is interrupted or out of budget.
 */
export async function askAll(asker: Asker, batches: readonly Batch[]): Promise<void> {
  const { folder, label, settings, signal, cache } = asker;
  storeItems(
    folder,
    batches.flatMap(({ items }) => items),
  );
  storeConditions(
    folder,
    batches.map(({ condition }) => condition),
  );

  const wanted = new Map<string, Job>();
  for (const job of jobsOf(batches)) wanted.set(answerKey(placeOf(label, job)), job);
  const total = wanted.size;
  const spent: Usage[] = [];
  const counts = { correct: 0, errors: 0, cached: 0, tokens: 0 };
  const charge = ({ input, output }: Usage): void => {
    counts.tokens += input + output;
  };
  const advance = (answer: Answer): void => {
    if (!wanted.delete(answerKey(answer))) return;
    counts.correct += Number(answer.outcome === "correct");
    counts.errors += Number(answer.outcome === "error");
    counts.cached += Number(answer.cached);
  };
  const tell = (): void =>
    asker.onProgress?.({
      run: folder,
      unit: "answers",
      finished: total - wanted.size,
      total,
      counts: { ...counts },
    });
  for (const answer of readAnswers(folder, { onSpent: (usage) => spent.push(usage) }))
    if (!(asker.retryErrors && answer.outcome === "error")) advance(answer);
  spent.forEach(charge);

  const onRecorded = (answer: Answer): void => {
    charge(answer.usage);
    advance(answer);
    tell();
  };
  tell();
  await withJobLog<Answer>(
    { folder, file: ANSWERS_FILE, settings, spent, signal, usageOf: ({ usage }) => usage, onRecorded },
    (log) => {
      const model = log.metered(asker.model);
      return log.run([...wanted.values()], (job, stop) =>
        askItem(job, { model, label, cache, signal: stop }),
      );
    },
  );
}

/** As `askAll`, and gives each batch's answers, by epoch and then in the order of its items. */
export async function ask(asker: Asker, batches: readonly Batch[]): Promise<Answer[][]> {
  await askAll(asker, batches);
  const standing = new Map(Array.from(readAnswers(asker.folder), (answer) => [answerKey(answer), answer]));
  return batches.map((batch) =>
    [...jobsOf([batch])].flatMap((job) => standing.get(answerKey(placeOf(asker.label, job))) ?? []),
  );
}

/** Batches take turns, so that a run that stops early still has pairs, and a server's drift touches all alike. */
function* jobsOf(batches: readonly Batch[]): Generator<Job> {
  const mostEpochs = Math.max(...batches.map(({ epochs = 1 }) => epochs));
  const mostItems = Math.max(...batches.map(({ items }) => items.length));
  for (let epoch = 1; epoch <= mostEpochs; epoch++) {
    for (let index = 0; index < mostItems; index++) {
      for (const { condition, items, epochs = 1 } of batches) {
        const item = items[index];
        if (item && epoch <= epochs) yield { item, condition, epoch };
      }
    }
  }
}
