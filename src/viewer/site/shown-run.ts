import { openAnyRun } from "../../any-run.js";
import { InputError } from "../../core/input/errors.js";
import { loadKind, type RunSummary } from "../../registry.js";
import type { RecordIndex } from "../../render/record-index.js";
import type { Shown } from "../api.js";
import type { Origin } from "./origins.js";
import { readIndex, writeIndex } from "./summary-index.js";

/** A run as it stood at one moment. Each part is read when it is first needed. */
export class ShownRun {
  /** What could not be read, where the summary has no warning of its own. */
  damage: string[] = [];
  /** Milliseconds spent reading it. */
  cost = 0;
  readonly born = performance.now();
  private summarised?: Promise<RunSummary>;
  private opened?: ReturnType<typeof openAnyRun>;
  private indexed?: RecordIndex<Shown>;

  constructor(
    readonly origin: Origin,
    readonly state: { stamp: string; bytes: number; isLive: boolean },
    private readonly sources: () => Promise<(string | null)[]>,
  ) {}

  async summary(): Promise<RunSummary> {
    this.summarised ??= this.sumUp();
    const summary = await this.summarised;
    return (await loadKind(summary.kind, summary.run)).refresh?.(summary) ?? summary;
  }

  /** Takes a summary that has just been made from these records. */
  adopt(summary: RunSummary): void {
    this.summarised = Promise.resolve(summary);
  }

  open(): ReturnType<typeof openAnyRun> {
    this.opened ??= openAnyRun(this.origin.folder);
    return this.opened;
  }

  async index(): Promise<RecordIndex<Shown>> {
    const { kind, run } = await this.open();
    if (!this.indexed) {
      const started = performance.now();
      const index = await kind.records?.index(run, { summary: () => this.summary(), sources: this.sources });
      this.indexed = (index ?? { rows: [] }) as RecordIndex<Shown>;
      this.cost += performance.now() - started;
    }
    return this.indexed;
  }

  async record(id: string): Promise<Shown> {
    const index = await this.index();
    const position = index.rows.findIndex((row) => row.id.toWellFormed() === id);
    if (position < 0) throw new InputError(`${this.origin.id} has no record "${id}".`);
    return index.read(position);
  }

  /** Frees all but the summary. */
  shrink(): void {
    this.opened = undefined;
    this.indexed = undefined;
  }

  private async sumUp(): Promise<RunSummary> {
    const { folder } = this.origin;
    const kept = readIndex(folder, this.state.stamp);
    if (kept) return kept;
    const { kind, run } = await this.open();
    const started = performance.now();
    const { summary, damage } = kind.salvage?.(run) ?? { summary: await kind.summarise(run), damage: [] };
    this.damage = damage;
    this.cost += performance.now() - started;
    if (!this.state.isLive && damage.length === 0) writeIndex(folder, summary, this.state);
    return summary;
  }
}
