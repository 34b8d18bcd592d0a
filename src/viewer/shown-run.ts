import { readFileSync } from "node:fs";
import { join } from "node:path";
import { firstOf, InputError } from "../core/input/errors.js";
import { type OpenedAudit, openAudit } from "../evals/audit/stored-audit.js";
import { summariseAudit } from "../evals/audit/summary/summary.js";
import { withDecision } from "../evals/brace/run/summary.js";
import type { RunSummary } from "../registry.js";
import { counted } from "../render/figures.js";
import type { Shown } from "./api.js";
import type { Origin } from "./origins.js";
import { answerShelf } from "./shelves/answers.js";
import { attackShelf, redteamShelf, replayShelf } from "./shelves/episodes.js";
import type { Shelf } from "./shelves/shelf.js";
import { transcriptShelf } from "./shelves/transcripts.js";
import { verdictShelf } from "./shelves/verdicts.js";
import { readIndex, writeIndex } from "./summary-index.js";

export type Summarise = (folder: string) => Promise<RunSummary>;

/** A run as it stood at one moment. Each part is read when it is first needed. */
export class ShownRun {
  /** What could not be read, where the summary has no warning of its own. */
  damage: string[] = [];
  /** Milliseconds spent reading it. */
  cost = 0;
  readonly born = performance.now();
  private summarised?: Promise<RunSummary>;
  private opened?: OpenedAudit;
  private shelved?: Shelf;

  constructor(
    readonly origin: Origin,
    readonly state: { stamp: string; bytes: number; isLive: boolean },
    private readonly summarise: Summarise,
    private readonly sources: () => (string | null)[],
  ) {}

  async summary(): Promise<RunSummary> {
    this.summarised ??= this.sumUp();
    const summary = await this.summarised;
    return summary.kind === "brace" ? withDecision(summary) : summary;
  }

  /** Takes a summary that has just been made from these records. */
  adopt(summary: RunSummary): void {
    this.summarised = Promise.resolve(summary);
  }

  audit(): OpenedAudit {
    if (!this.opened) {
      const damage: string[] = [];
      this.opened = openAudit(this.origin.folder, (problem) => damage.push(problem));
      const kept = `This audit is damaged. Its figures are over the ${counted(this.opened.records.length, "transcript")} that can be read.`;
      // The last problem is the one that says how many there should be.
      this.damage =
        damage.length > 0 ? [kept, ...firstOf([...damage.slice(-1), ...damage.slice(0, -1)], 5)] : [];
    }
    return this.opened;
  }

  async shelf(): Promise<Shelf> {
    if (!this.shelved) {
      const started = performance.now();
      this.shelved = await this.shelve();
      this.cost += performance.now() - started;
    }
    return this.shelved;
  }

  async record(id: string): Promise<Shown> {
    const shelf = await this.shelf();
    const position = shelf.rows.findIndex((row) => row.id.toWellFormed() === id);
    if (position < 0) throw new InputError(`${this.origin.id} has no record "${id}".`);
    return shelf.read(position);
  }

  /** Frees all but the summary. */
  shrink(): void {
    this.opened = undefined;
    this.shelved = undefined;
  }

  private async sumUp(): Promise<RunSummary> {
    const { folder, kind } = this.origin;
    const indexed = readIndex(folder, this.state.stamp);
    if (indexed) return indexed;
    const started = performance.now();
    const summary = kind === "audit" ? summariseAudit(this.audit()) : await this.summarise(folder);
    this.cost += performance.now() - started;
    if (!this.state.isLive && this.damage.length === 0) writeIndex(folder, summary, this.state);
    return summary;
  }

  private async shelve(): Promise<Shelf> {
    const { folder, kind } = this.origin;
    if (kind === "audit") return transcriptShelf(this.audit());
    if (kind === "redteam") return redteamShelf(folder);
    if (kind === "replay") return replayShelf(folder);
    if (kind === "judge") return verdictShelf(folder, this.sources());
    const summary = await this.summary();
    if (summary.kind === "attack") return attackShelf(folder, summary);
    if (kind !== "lock" && kind !== "selective") return answerShelf(folder);
    return answerShelf(
      folder,
      JSON.parse(readFileSync(join(folder, "run.json"), "utf8").trim()).settings.targets,
    );
  }
}
