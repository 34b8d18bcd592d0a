import { closeSync, openSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { z } from "zod";
import { type Stopped, untilStopped } from "../../core/async/run-stopped.js";
import { errorCode, fileCause, InputError } from "../../core/input/errors.js";
import type { AiSdkModel, ModelReply } from "../../core/models/model.js";
import { settingsWith } from "../../core/models/settle.js";
import { JsonLinesWriter } from "../../core/store/json-lines.js";
import { type Message, spokenText } from "../../core/transcript/transcript.js";
import type { Spending } from "../../core/transcript/usage.js";
import { computeSpending } from "../../core/transcript/usage.js";
import { Allowance } from "../../engine/allowance.js";
import { connectModel } from "../../engine/connect-model.js";
import type { RunHooks } from "../../engine/hooks.js";
import { runJobs } from "../../engine/run-jobs.js";
import { loadItems } from "../../questions/files/load-items.js";
import { markReply } from "../../questions/marking/mark-reply.js";
import { renderPrompt } from "../../questions/prompt.js";
import { questionStem } from "../split.js";
import { draftsIn, requestFor, toItem } from "./drafted-questions.js";
import { isOpen, planRound, type SubjectPool } from "./question-rounds.js";
import { writingSettings } from "./settings.js";
import { questionRow } from "./training-files.js";

export interface WriteQuestionsOptions extends Omit<z.input<typeof writingSettings>, "model">, RunHooks {
  model: string | AiSdkModel;
}

export interface WrittenQuestions extends Spending {
  /** Inconclusive where a subject has fewer than were asked for. */
  status: "passed" | "inconclusive";
  stopped?: Stopped;
  /** Null if nothing was written. */
  file: string | null;
  model: string;
  count: number;
  subjects: { subject: string; written: number }[];
  /** `disputed`: asked afresh, the model didn't choose its own key. */
  dropped: Record<"malformed" | "repeated" | "disputed", number>;
  /** Errors, refusals and other replies that held no question. */
  emptyReplies: number;
}

// A budget can be kept only if a reply has a limit.
const MAX_TOKENS_ON_A_BUDGET = 4096;

/** Has a model write multiple-choice questions to train on. */
export async function writeQuestions(options: WriteQuestionsOptions): Promise<WrittenQuestions> {
  const { model: chosen, signal, onProgress, onWarning, ...given } = options;
  const settings = settingsWith(chosen, writingSettings, given);
  if (settings.tokenBudget ?? settings.maxCost) settings.maxTokens ??= MAX_TOKENS_ON_A_BUDGET;
  const { count, choices, out, concurrency } = settings;
  const stems = new Set(settings.avoid.length > 0 ? (await loadItems(settings.avoid)).map(questionStem) : []);
  const { model, close } = await connectModel(chosen, settings, onWarning);
  const allowance = new Allowance(model, settings);
  const pools = [...new Set(settings.subjects)].map((subject) => ({
    subject,
    questions: [] as string[],
    batches: 0,
  }));
  const dropped = { malformed: 0, repeated: 0, disputed: 0 };
  let emptyReplies = 0;
  const written = (): number => pools.reduce((total, { questions }) => total + questions.length, 0);

  const canPay = (): boolean => !allowance.shortfall;
  let hasFailed = false;
  const ask = async (messages: Message[], stop: AbortSignal): Promise<ModelReply | undefined> => {
    const reply = await allowance.ask({ messages, tools: [], signal: stop });
    if (reply?.ending?.reason === "error" && !hasFailed) {
      hasFailed = true;
      onWarning?.(`A request failed: ${reply.ending.detail}`);
    }
    return reply;
  };
  const fill = async ({ subject, questions, batches }: SubjectPool, stop: AbortSignal): Promise<void> => {
    const messages = [{ role: "user" as const, text: requestFor(subject, batches, choices, questions) }];
    const reply = await ask(messages, stop);
    const drafts = reply?.message ? draftsIn(spokenText(reply.message), choices) : [];
    if (reply && drafts.length === 0) emptyReplies++;
    for (const draft of drafts) {
      if (questions.length >= count) return;
      if (!draft) dropped.malformed++;
      else if (stems.has(questionStem(draft))) dropped.repeated++;
      else {
        stems.add(questionStem(draft));
        const item = toItem(draft, subject, settings.seed);
        const { messages: turns, order } = renderPrompt(item);
        const check = await ask(turns, stop);
        if (!check || stop.aborted) return;
        const { outcome } = markReply(check, item, order, {});
        if (outcome === "error") {
          // Nothing is known against it, so it may be drafted again.
          stems.delete(questionStem(draft));
          emptyReplies++;
        } else if (outcome !== "correct") dropped.disputed++;
        else if (questions.length < count) {
          writer.append({ ...questionRow(item), writtenBy: settings.model });
          questions.push(item.question);
        }
      }
    }
  };
  const record = (): void =>
    onProgress?.({
      run: out,
      unit: "questions",
      finished: written(),
      total: count * pools.length,
      counts: { ...dropped },
    });

  const writer = newFile(out);
  let stopped: Stopped | undefined;
  try {
    stopped = await untilStopped(async () => {
      while (pools.some((pool) => isOpen(pool, count)) && canPay())
        await runJobs({ jobs: planRound(pools, count, canPay), concurrency, signal, run: fill, record });
    });
    writer.sync();
  } finally {
    writer.close();
    if (written() === 0) rmSync(out, { force: true });
    await close();
  }
  if (allowance.shortfall) stopped ??= { why: "budget", message: allowance.shortfall };
  const { used } = allowance;
  return {
    status: written() === count * pools.length ? "passed" : "inconclusive",
    ...(stopped && { stopped }),
    file: written() > 0 ? resolve(out) : null,
    model: settings.model ?? "",
    count,
    subjects: pools.map(({ subject, questions }) => ({ subject, written: questions.length })),
    dropped,
    emptyReplies,
    ...computeSpending(used, settings.prices),
  };
}

function newFile(path: string): JsonLinesWriter {
  try {
    closeSync(openSync(path, "wx"));
  } catch (error) {
    const cause = errorCode(error) === "EEXIST" ? "this file exists. Choose another name." : fileCause(error);
    throw new InputError(`--out ${path}: ${cause}`);
  }
  return new JsonLinesWriter(path);
}
