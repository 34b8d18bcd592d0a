import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Comparison } from "../compare/comparison.js";
import { InputError, messageOf, unlessItFails } from "../core/input/errors.js";
import { isLocked } from "../core/store/lock.js";
import { isCellName } from "../evals/matrix/cell-name.js";
import type { RunSummary } from "../registry.js";
import type { Listed, RunList } from "./api.js";
import { findPlaces, type Mount, type Place, realFolder, requireContained } from "./catalogue.js";
import { type Origin, readOrigin, sourcesOf } from "./origins.js";
import { ShownRun, type Summarise } from "./shown-run.js";
import { stampOf } from "./summary-index.js";

/** These know every kind of run, and so come from above. */
export interface Readers {
  report: Summarise;
  compare(first: string, second: string): Promise<Comparison>;
}

const KEPT_WHOLE = 3;
/** A run under way is read again only after so many times as long as that took, to leave it the processor. */
const PATIENCE = 5;

/** The runs and ledgers in some folders. A request names one by its id, and never by a path. */
export class Site {
  private readonly mounts: Mount[];
  private places = new Map<string, Place>();
  private readonly origins = new Map<string, { changed: number; origin: Origin }>();
  private readonly shown = new Map<string, ShownRun>();

  constructor(
    mounts: readonly Mount[],
    readonly readers: Readers,
    readonly title = basename(realFolder(mounts[0]?.folder ?? ".")),
  ) {
    this.mounts = mounts.map((mount) => ({ ...mount, folder: realFolder(mount.folder) }));
  }

  /** Looks through the folders again. The newest run comes first. */
  list(): RunList {
    const { places, notes } = findPlaces(this.mounts);
    this.places = new Map(places.map((place) => [place.id, place]));
    const runs = places.map((place) => this.listed(place));
    return {
      title: this.title,
      runs: runs.sort((a, b) => (b.created ?? "").localeCompare(a.created ?? "")),
      notes,
    };
  }

  place(id = ""): Place {
    if (!this.places.has(id)) this.list();
    const place = this.places.get(id);
    if (!place) throw new InputError(`There is no run "${id}" in this folder.`);
    requireContained(place);
    return place;
  }

  listed(place: Place): Listed {
    const { id, folder, recording, isLedger } = place;
    try {
      requireContained(place);
      const { kind, created } = isLedger ? { kind: "ledger", created: null } : this.origin(place);
      const isLive = !isLedger && isLocked(folder);
      return {
        id,
        kind,
        created,
        isLive,
        isWaiting: !isLive && this.isCellOfLiveMatrix(place),
        stamp: stampOf(folder).stamp,
        recording,
      };
    } catch (error) {
      return {
        id,
        kind: null,
        created: null,
        isLive: false,
        isWaiting: false,
        stamp: "",
        recording,
        problem: messageOf(error),
      };
    }
  }

  ledgers(): Place[] {
    return [...this.places.values()].filter(({ isLedger }) => isLedger);
  }

  /** Of the runs that can be read, the newest first. */
  all(): Origin[] {
    return [...this.places.values()]
      .flatMap((place) => (place.isLedger ? [] : (unlessItFails(() => this.origin(place)) ?? [])))
      .sort((a, b) => (b.created ?? "").localeCompare(a.created ?? ""));
  }

  run(id = ""): ShownRun {
    const place = this.place(id);
    if (place.isLedger) throw new InputError(`${id} is a ledger, not a run.`);
    const state = { ...stampOf(place.folder), isLive: isLocked(place.folder) };
    const known = this.shown.get(id);
    const isFresh =
      known?.state.stamp === state.stamp ||
      (known && state.isLive && performance.now() - known.born < known.cost * PATIENCE);
    const origin = this.origin(place);
    const run =
      known && isFresh
        ? known
        : new ShownRun(origin, state, this.readers.report, () => this.sourceIds(origin));
    // A map keeps the order of its entries, so the one used last is last.
    this.shown.delete(id);
    this.shown.set(id, run);
    for (const earlier of [...this.shown.values()].slice(0, -KEPT_WHOLE)) earlier.shrink();
    return run;
  }

  /** Spares the pages of a run from summing it up again. */
  adopt(summary: RunSummary): void {
    const folder = realFolder(summary.run);
    const place = findPlaces(this.mounts).places.find((one) => one.folder === folder);
    // A run that can't be shown says so on its page.
    if (place) unlessItFails(() => this.run(place.id).adopt(summary));
  }

  sourceIds(origin: Origin): (string | null)[] {
    return sourcesOf(origin, this.all()).map((source) => source?.id ?? null);
  }

  private isCellOfLiveMatrix({ folder }: Place): boolean {
    if (!isCellName(basename(folder))) return false;
    const parent = [...this.places.values()].find((place) => place.folder === dirname(folder));
    return parent !== undefined && isLocked(parent.folder);
  }

  private origin(place: Place): Origin {
    const changed = statSync(join(place.folder, "run.json")).ctimeMs;
    const known = this.origins.get(place.id);
    if (known?.changed === changed) return known.origin;
    requireContained(place);
    const origin = readOrigin(place);
    this.origins.set(place.id, { changed, origin });
    return origin;
  }
}
