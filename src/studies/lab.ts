import { existsSync } from "node:fs";
import { join } from "node:path";
import { RunStopped } from "../core/async/run-stopped.js";
import { connect } from "../core/models/connect.js";
import type { AiSdkModel } from "../core/models/model.js";
import { modelSettings } from "../core/models/settings.js";
import type { RunHooks } from "../engine/hooks.js";
import { requireLogprobs } from "../questions/ask-item.js";
import { askAll, type Batch } from "../questions/asker.js";
import { readAnswers } from "../questions/stored-answers.js";
import { writeHeldOut, writeTrainingSet } from "./induce/training-files.js";
import type { TrainingSet } from "./induce/training-set.js";
import type { StudySettings, TrainingSettings } from "./settings.js";
import { Sheet, type StudyItem } from "./sheet.js";
import { type ModelVariant, serveModel } from "./trainer/serve-model.js";
import { trainAdapter } from "./trainer/train-adapter.js";

/** One model's share of a stage. */
export interface Sitting extends Omit<ModelVariant, "adapter"> {
  /** What the answers call it. */
  label: string;
  /** An adapter's folder. */
  adapter?: string;
  batches: Omit<Batch, "epochs">[];
}

export interface LabOptions extends RunHooks {
  /** Locked. */
  folder: string;
  label: string;
  items: readonly StudyItem[];
  settings: StudySettings;
  /** Absent where the study has weights. */
  model?: string | AiSdkModel;
  retryErrors?: boolean;
}

// The trainer's server answers in batches, and a letter or a short answer takes few tokens.
const SERVED = { concurrency: 32, maxTokens: 32 };
const USUAL_CONCURRENCY = modelSettings.shape.concurrency.parse(undefined);

/** Asks and trains for a study, and skips whatever the run's folder already holds. */
export class Lab {
  constructor(private readonly options: LabOptions) {}

  get label(): string {
    return this.options.label;
  }

  /** What has been answered so far. */
  sheet(): Sheet {
    const { label, items, folder } = this.options;
    return new Sheet(label, items, readAnswers(folder));
  }

  /** Asks the model under study, with the adapter that it came with. */
  askSubject(batches: Sitting["batches"]): Promise<void> {
    return this.ask([{ label: this.label, adapter: this.options.settings.adapter, batches }]);
  }

  async ask(sittings: readonly Sitting[], weights = this.options.settings.weights): Promise<void> {
    const { settings, signal, onWarning, model = "" } = this.options;
    const sheet = this.sheet();
    const open = sittings.filter((sitting) => !this.isAnswered(sitting, sheet));
    if (weights === undefined) {
      for (const sitting of open) await this.sit(sitting, model, settings, signal);
      return;
    }
    if (open.length === 0) return;
    const folders = [...new Set(open.flatMap(({ adapter }) => adapter ?? []))];
    const nameOf = (folder: string): string => `adapter-${folders.indexOf(folder)}`;
    const adapters = Object.fromEntries(folders.map((folder) => [nameOf(folder), folder]));
    const serving = { ...this.loading(weights), adapters, signal, onWarning };
    await this.stoppable(
      serveModel(serving, async ({ baseUrl, model: idOf, signal: alive }) => {
        const local = {
          ...settings,
          baseUrl,
          concurrency: settings.concurrency === USUAL_CONCURRENCY ? SERVED.concurrency : settings.concurrency,
          maxTokens: settings.maxTokens ?? (settings.reasoning ? undefined : SERVED.maxTokens),
        };
        for (const { adapter, ...sitting } of open)
          await this.sit(sitting, idOf({ ...sitting, adapter: adapter && nameOf(adapter) }), local, alive);
      }),
    );
  }

  /** Gives the adapter's folder. `from` is the model to train, and an adapter of it to train further. */
  async train(
    name: string,
    makeSet: () => TrainingSet,
    settings: TrainingSettings,
    from: Pick<StudySettings, "weights" | "adapter"> = settings,
  ): Promise<string> {
    const { folder, items, signal, onWarning, onProgress } = this.options;
    const out = join(folder, "adapters", name);
    const measured = items.filter(({ part, key }) => part === "measured" && key !== null);
    writeHeldOut(join(folder, "training"), measured, true);
    if (existsSync(out)) return out;
    const { data, validation } = writeTrainingSet(join(folder, "training", name), makeSet(), true);
    const { rank, matrices, learningRate, batchSize, steps, passes, seed } = settings;
    await this.stoppable(
      trainAdapter({
        ...this.loading(from.weights ?? ""),
        ...(from.adapter ? { adapter: from.adapter } : { rank, matrices }),
        ...(validation ? { validation } : { holdOut: 0 }),
        ...{ data, out, learningRate, batchSize, steps, epochs: passes, seed, signal, onWarning },
        onProgress: ({ step, steps: total }) =>
          onProgress?.({
            run: folder,
            unit: `steps of training (${name})`,
            finished: step,
            total,
            counts: {},
          }),
      }),
    );
    return out;
  }

  private loading(
    model: string,
  ): { model: string } & Pick<StudySettings, "device" | "precision" | "threads" | "contextLength"> {
    const { device, precision, threads, contextLength } = this.options.settings;
    return { model, device, precision, threads, contextLength };
  }

  private isAnswered({ label, batches }: Sitting, sheet: Sheet): boolean {
    const { settings, retryErrors } = this.options;
    return batches.every(({ condition, items }) => {
      const marks = sheet.answers(label, condition.name, items);
      const standing = marks.filter(({ outcome }) => !(retryErrors && outcome === "error"));
      return standing.length >= items.length * settings.epochs;
    });
  }

  private async sit(
    { label, batches }: Sitting,
    chosen: string | AiSdkModel,
    settings: StudySettings,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const { folder, onProgress, onWarning, retryErrors } = this.options;
    const { model, close } = await connect(chosen, settings, onWarning);
    const asker = { folder, model, label, settings, signal, onProgress, retryErrors };
    try {
      const [first] = batches;
      if (settings.logprobs && settings.weights === undefined && first?.items[0])
        await requireLogprobs(asker, first.items[0], first.condition);
      await askAll(
        asker,
        batches.map((batch) => ({ ...batch, epochs: settings.epochs })),
      );
    } finally {
      await close();
    }
  }

  /** The trainer throws its signal's reason, where a run must say that it can be resumed. */
  private async stoppable(work: Promise<unknown>): Promise<void> {
    await work.catch((error: unknown) => {
      throw this.options.signal?.aborted ? new RunStopped("interrupted", "Interrupted.") : error;
    });
  }
}
