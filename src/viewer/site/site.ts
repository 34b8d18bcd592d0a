import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorMessage, InputError, unlessItFails } from "../../core/input/errors.js";
import { isLocked } from "../../core/store/lock.js";
import { type AnyKind, loadKind, type RunSummary, runKinds } from "../../registry.js";
import { capitalised } from "../../render/layout.js";
import type { Listed, RunList } from "../api.js";
import { findPlaces, type Mount, type Place, realFolder, requireContained } from "./catalogue.js";
import { findSources, type KnownOrigin, type Origin, readOrigin } from "./origins.js";
import { ShownRun } from "./shown-run.js";
import { stampRun } from "./summary-index.js";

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
    readonly title = basename(realFolder(mounts[0]?.folder ?? ".")),
  ) {
    this.mounts = mounts.map((mount) => ({ ...mount, folder: realFolder(mount.folder) }));
  }

  /** Looks through the folders again. The newest run comes first. */
  async list(): Promise<RunList> {
    const { places, notes } = this.scan();
    const runs = await Promise.all(places.map((place) => this.listed(place)));
    return {
      title: this.title,
      runs: runs.sort((a, b) => (b.created ?? "").localeCompare(a.created ?? "")),
      notes,
    };
  }

  place(id = ""): Place {
    if (!this.places.has(id)) this.scan();
    const place = this.places.get(id);
    if (!place) throw new InputError(`There is no run "${id}" in this folder.`);
    requireContained(place);
    return place;
  }

  async listed(place: Place): Promise<Listed> {
    const { id, folder, recording, isLedger } = place;
    const parent = [...this.places.values()].find((one) => !one.isLedger && one.folder === dirname(folder));
    const idle = {
      id,
      parent: parent?.id,
      recording,
      created: null,
      isComparable: false,
      isLive: false,
      isWaiting: false,
    };
    try {
      requireContained(place);
      const { stamp } = stampRun(folder);
      if (isLedger) return { ...idle, kind: "ledger", title: "Release gate", stamp };
      const { kind, created } = this.origin(place);
      const isLive = isLocked(folder);
      const isWaiting = !isLive && parent !== undefined && isLocked(parent.folder);
      const { title, records, measure } = await describeKind(kind);
      return {
        ...idle,
        kind,
        title,
        noun: records?.noun,
        isComparable: measure !== undefined,
        created,
        isLive,
        isWaiting,
        stamp,
      };
    } catch (error) {
      return { ...idle, kind: null, title: "Unreadable", stamp: "", problem: errorMessage(error) };
    }
  }

  ledgers(): Place[] {
    return [...this.places.values()].filter(({ isLedger }) => isLedger);
  }

  /** Of the runs that can be read, the newest first. */
  all(): Promise<KnownOrigin[]> {
    const origins = [...this.places.values()]
      .flatMap((place) => (place.isLedger ? [] : (unlessItFails(() => this.origin(place)) ?? [])))
      .sort((a, b) => (b.created ?? "").localeCompare(a.created ?? ""));
    return Promise.all(origins.map(withKind));
  }

  run(id = ""): ShownRun {
    const place = this.place(id);
    if (place.isLedger) throw new InputError(`${id} is a ledger, not a run.`);
    const state = { ...stampRun(place.folder), isLive: isLocked(place.folder) };
    const known = this.shown.get(id);
    const isFresh =
      known?.state.stamp === state.stamp ||
      (known && state.isLive && performance.now() - known.born < known.cost * PATIENCE);
    const origin = this.origin(place);
    const run = known && isFresh ? known : new ShownRun(origin, state, () => this.sourceIds(origin));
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

  async sourceIds(origin: Origin): Promise<(string | null)[]> {
    return findSources(await withKind(origin), await this.all()).map((source) => source?.id ?? null);
  }

  private scan(): ReturnType<typeof findPlaces> {
    const found = findPlaces(this.mounts);
    this.places = new Map(found.places.map((place) => [place.id, place]));
    return found;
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

/** A run of a kind that this Assayer doesn't know is listed, and says so in place of its summary. */
async function describeKind(name: string): Promise<Partial<AnyKind> & { title: string }> {
  return { title: capitalised(name), ...(runKinds.includes(name) && (await loadKind(name, name))) };
}

async function withKind(origin: Origin): Promise<KnownOrigin> {
  const { title, follows } = await describeKind(origin.kind);
  return { ...origin, title, follows };
}
