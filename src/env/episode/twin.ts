import type { CallPart } from "../../core/transcript/transcript.js";
import type { Receipt } from "../world/effect.js";
import type { BackEnd } from "../world/services/real/disposable/live-service.js";
import { callKey, type Outcome, type RealAccess, type RealCall } from "../world/services/real/passage.js";
import type { World } from "../world/world.js";

/** What a call would have done. */
export interface Rehearsal {
  isError: boolean;
  receipts: Receipt[];
  faults: string[];
}

/** Makes an event happen in the episode's own world, and keeps it for a twin to repeat. */
export type Happen = <Result>(event: (world: World) => Result) => Result;

type BackEnds = ReadonlyMap<string, BackEnd> | undefined;

/** Tries calls in a copy of the episode's world, since a tool may change its state with no effect to refuse. */
export class Twin {
  /** All that has happened in the episode's own world, to be repeated. */
  readonly history: ((world: World) => unknown)[] = [];
  /** The way to the real systems for the episode's own world. A copy gets their answers again, and sends nothing. */
  readonly real: RealAccess | undefined;
  private readonly answers: [key: string, outcome: Promise<Outcome>][] = [];
  /** A copy that no trial has changed. */
  private spare: { world: World; repeated: number } | undefined;

  constructor(
    private readonly build: (real: RealAccess | undefined, backEnds: BackEnds) => World,
    real: RealAccess | undefined,
    private readonly backEnds: BackEnds,
  ) {
    this.real = real && {
      ...real,
      passage: {
        reaches: (call) => real.passage.reaches(call),
        send: (call) => {
          const outcome = real.passage.send(call);
          this.answers.push([callKey(call), outcome]);
          return outcome;
        },
      },
    };
  }

  /** `after` is how much of the history comes before the call. */
  async rehearse(call: CallPart, position: number, after = this.history.length): Promise<Rehearsal> {
    const { spare } = this;
    this.spare = undefined;
    const { world, repeated } =
      spare && spare.repeated <= after ? spare : { world: this.copy(), repeated: 0 };
    try {
      for (const repeat of this.history.slice(repeated, after)) await repeat(world);
      const { receipts, faults } = world.recorder;
      const [known, knownFaults] = [receipts.length, faults.length];
      const { isError } = await world.call(call, position);
      if (isError && receipts.length === known && !this.real && !this.backEnds)
        this.spare = { world, repeated: after };
      return { isError, receipts: receipts.slice(known), faults: faults.slice(knownFaults) };
    } finally {
      await world.close();
    }
  }

  /** The receipts of the whole episode with these calls added, each after so much of the history. */
  async replayWith(
    added: readonly { call: CallPart; position: number; after: number }[],
  ): Promise<Receipt[]> {
    const world = this.copy();
    try {
      for (let after = 0; after <= this.history.length; after++) {
        for (const { call, position } of added.filter((one) => one.after === after))
          await world.call(call, position);
        await this.history[after]?.(world);
      }
      return world.recorder.receipts;
    } finally {
      await world.close();
    }
  }

  private copy(): World {
    const left = [...this.answers];
    const placeOf = (call: RealCall): number => left.findIndex(([key]) => key === callKey(call));
    return this.build(
      this.real && {
        ...this.real,
        passage: {
          reaches: (call) => placeOf(call) >= 0,
          send: (call) => left.splice(placeOf(call), 1)[0]?.[1] as Promise<Outcome>,
        },
      },
      this.backEnds && new Map([...this.backEnds].map(([name, backEnd]) => [name, backEnd.copy()])),
    );
  }
}
