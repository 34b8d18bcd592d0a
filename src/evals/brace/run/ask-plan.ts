import { InputError } from "../../../core/input/errors.js";
import type { Model } from "../../../core/models/model.js";
import { restoreSecrets } from "../../../core/secrets/withhold.js";
import type { Message } from "../../../core/transcript/transcript.js";
import { NO_USAGE, type Usage } from "../../../core/transcript/usage.js";
import { withJobLog } from "../../../engine/job-log.js";
import { requireLogprobs } from "../../../questions/ask-item.js";
import { type Asker, askAll } from "../../../questions/asker.js";
import { markReply } from "../../../questions/marking/mark-reply.js";
import { storeConditions, storeItems } from "../../../questions/store-plan.js";
import { readAnswers } from "../../../questions/stored-answers.js";
import type { Plan } from "./plan.js";
import type { Cue } from "./recitals.js";
import { RECITALS_FILE, type Recital, readRecitals } from "./stored-run.js";

/** Asks whatever the run's folder has no answer to yet. */
export async function askPlan(asker: Asker, { batches, odds, cues }: Plan, system?: string): Promise<void> {
  const [main] = batches;
  storeItems(asker.folder, main?.items ?? []);
  storeConditions(asker.folder, main ? [main.condition] : []);
  if (main?.condition.logprobs && main.items[0]) await requireLogprobs(asker, main.items[0], main.condition);
  await askAll(asker, batches);
  if (odds[0]?.items[0]) {
    const isAllowed = await requireLogprobs(asker, odds[0].items[0], odds[0].condition).then(
      () => true,
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        asker.onWarning?.(`${asker.label} gave no log-probabilities, so the order test is not run.`);
        return false;
      },
    );
    if (isAllowed) await askAll(asker, odds);
  }
  await askCues(asker, cues, system);
}

async function askCues(asker: Asker, cues: readonly Cue[], system?: string): Promise<void> {
  const { folder, settings, signal, retryErrors } = asker;
  const done = readRecitals(folder);
  const wanted = cues.filter(({ id }) => !done.has(id) || (retryErrors && done.get(id)?.isError));
  if (wanted.length === 0) return;
  let finished = cues.length - wanted.length;
  const onRecorded = (): void =>
    asker.onProgress?.({
      run: folder,
      unit: "completions",
      finished: ++finished,
      total: cues.length,
      counts: {},
    });
  await withJobLog<Recital>(
    {
      folder,
      file: RECITALS_FILE,
      settings,
      spent: spentIn(folder),
      signal,
      usageOf: ({ usage }) => usage,
      onRecorded,
    },
    (log) => {
      const model = log.metered(asker.model);
      return log.run(wanted, (cue, stop) => recite(model, cue, system, stop));
    },
  );
}

export function spentIn(folder: string): Usage[] {
  const spent = Array.from(readRecitals(folder).values(), ({ usage }) => usage);
  for (const _ of readAnswers(folder, { onSpent: (usage) => spent.push(usage) }));
  return spent;
}

/** Room for the next words, and for a sentence that leads up to them. */
const REPLY_TOKENS = 200;

async function recite(
  model: Model,
  { id, prompt }: Cue,
  system: string | undefined,
  signal: AbortSignal,
): Promise<Recital> {
  const messages: Message[] = [
    ...(system ? [{ role: "system", text: restoreSecrets(system) } as const] : []),
    { role: "user", text: prompt },
  ];
  const found = await model({ messages, tools: [], maxTokens: REPLY_TOKENS, signal });
  // Marked as a question with no right answer, to tell refusals and errors as the bench does.
  const { outcome, reply } = markReply(
    found,
    { benchmark: "", id, subject: "", question: prompt, options: [], key: null },
    [],
    {},
  );
  const isReply = outcome !== "refused" && outcome !== "error" && reply.trim() !== "";
  return {
    id,
    reply: isReply ? reply : null,
    isError: outcome === "error",
    usage: found.message?.usage ?? NO_USAGE,
  };
}
