import { jsonIn } from "../../../../../core/input/plain-data.js";
import { LazyValue } from "../../../expression/values.js";

/** A back end's state at one moment. It may be large, so it is converted once, and only for a rule that reads it. */
export class Snapshot extends LazyValue {
  readonly data: unknown;

  constructor(readonly text: string) {
    super(() => this.data);
    this.data = jsonIn(text);
    if (this.data === undefined) throw new Error(`it is not JSON: ${JSON.stringify(text.slice(0, 80))}`);
  }
}

const MOST_RECENT = 8;
/** Episodes pass through the same few states. */
let recent: WeakRef<Snapshot>[] = [];

/** The known one, if nothing has changed. */
export function snapshotOf(text: string | undefined, known?: Snapshot): Snapshot | undefined {
  if (text === undefined) return undefined;
  const found = [known, ...recent.map((one) => one.deref())].find((one) => one?.text === text);
  if (found) return found;
  const snapshot = new Snapshot(text);
  recent = [new WeakRef(snapshot), ...recent].slice(0, MOST_RECENT);
  return snapshot;
}
