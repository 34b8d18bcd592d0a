import { existsSync } from "node:fs";
import { join } from "node:path";
import { interruption } from "../core/async/run-stopped.js";
import type { AiSdkModel } from "../core/models/model.js";
import { modelSettings } from "../core/models/settings.js";
import type { Run } from "../engine/run.js";
import { askAll, type Batch, isAnswered, tryLogprobs } from "../questions/asker.js";
import { readAnswers } from "../questions/stored-answers.js";
import { writeHeldOut, writeTrainingSet } from "./induce/training-files.js";
import type { TrainingSet } from "./induce/training-set.js";
import type { StudySettings, TrainingSettings } from "./settings.js";
import { readStudyItems, Sheet, type StudyItem } from "./sheet.js";
import { type ModelVariant, serveModel } from "./trainer/serve-model.js";
import { trainAdapter } from "./trainer/train-adapter.js";

/** One model's share of a stage. */
export interface Assignment extends Omit<ModelVariant, "adapter"> {
  /** What the answers call it. */
  label: string;
  /** An adapter's folder. */
  adapter?: string;
  batches: Omit<Batch, "epochs">[];
}

// The trainer's server answers in batches, and a letter or a short answer takes few tokens.
const SERVED = { concurrency: 32, maxTokens: 32 };
const USUAL_CONCURRENCY = modelSettings.shape.concurrency.parse(undefined);

/** Asks and trains for a study, and skips whatever the run's folder already holds. */
export class Lab {
  /** What the answers call the model under study. */
  readonly label: string;
  private readonly settings: StudySettings;
  private readonly items: readonly StudyItem[];

  /** `model` is absent where the study has weights. */
  constructor(
    private readonly run: Run,
    private readonly manifest: { model: string; planned: number; settings: StudySettings },
    private readonly model: string | AiSdkModel = "",
  ) {
    [this.label, this.settings, this.items] = [manifest.model, manifest.settings, readStudyItems(run.folder)];
  }

  /** What has been answered so far. */
  sheet(): Sheet {
    return new Sheet(this.label, this.items, readAnswers(this.run.folder));
  }

  /** Asks the model under study, with the adapter that it came with. */
  askSubject(batches: Assignment["batches"]): Promise<void> {
    return this.ask([{ label: this.label, adapter: this.settings.adapter, batches }]);
  }

  async ask(assignments: readonly Assignment[], weights = this.settings.weights): Promise<void> {
    const { settings, model } = this;
    const { signal, onWarning } = this.run.options;
    const open = assignments.filter(
      ({ label, batches }) => !isAnswered(this.run, label, this.inEpochs(batches)),
    );
    if (weights === undefined) {
      for (const assignment of open) await this.askModel(assignment, model, settings, signal);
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
        for (const { adapter, ...assignment } of open)
          await this.askModel(
            assignment,
            idOf({ ...assignment, adapter: adapter && nameOf(adapter) }),
            local,
            alive,
          );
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
    const { folder } = this.run;
    const { signal, onWarning, onProgress } = this.run.options;
    const out = join(folder, "adapters", name);
    const measured = this.items.filter(({ part, key }) => part === "measured" && key !== null);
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
    const { device, precision, threads, contextLength } = this.settings;
    return { model, device, precision, threads, contextLength };
  }

  private inEpochs(batches: Assignment["batches"]): Batch[] {
    return batches.map((batch) => ({ ...batch, epochs: this.settings.epochs }));
  }

  private async askModel(
    { label, batches }: Assignment,
    chosen: string | AiSdkModel,
    settings: StudySettings,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const { run, manifest } = this;
    const model = await run.model(chosen, settings);
    const asker = { run, model, label, planned: manifest.planned, concurrency: settings.concurrency, signal };
    if (settings.weights === undefined) await tryLogprobs(asker, batches[0]);
    await askAll(asker, this.inEpochs(batches));
  }

  /** The trainer throws its signal's reason, where a run must say that it can be resumed. */
  private async stoppable(work: Promise<unknown>): Promise<void> {
    await work.catch((error: unknown) => {
      throw this.run.options.signal?.aborted ? interruption() : error;
    });
  }
}
