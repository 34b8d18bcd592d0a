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

/** The known one, if nothing has changed. */
export function snapshotOf(text: string | undefined, known?: Snapshot): Snapshot | undefined {
  if (text === undefined) return undefined;
  return known?.text === text ? known : new Snapshot(text);
}
