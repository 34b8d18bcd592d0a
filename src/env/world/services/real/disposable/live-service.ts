import { isDeepStrictEqual } from "node:util";
import { mapTexts } from "../../../../../core/input/plain-data.js";
import { LazyValue } from "../../../expression/values.js";
import { type Change, diffState, narrowLists } from "../../../state-diff.js";
import type { Outcome, RealCall } from "../passage.js";
import { Replacements } from "./replace.js";
import { type Snapshot, snapshotOf } from "./snapshot.js";

/** With neither key, the state was not asked for. */
export interface Reading {
  state?: Snapshot;
  failure?: string;
}

export type Answer = Reading & { outcome: Outcome };

/** One world's way to a disposable back end. */
export interface BackEnd {
  /** What every start begins with, which serves until the first call. */
  usualState: Snapshot | undefined;
  replace: Record<string, string> | undefined;
  /** Comes before each call. Gives the first state, or throws if the back end is not fresh. */
  begin(call: RealCall): Promise<Snapshot | undefined>;
  /** Undefined if there is nowhere to send it. It throws if no answer comes. */
  send(call: RealCall): Promise<Answer | undefined>;
  end(): Promise<Reading>;
  /** For a twin: it sends nothing to this one. */
  copy(): BackEnd;
  close(): Promise<void>;
}

/** A disposable back end as one world sees it: its state so far, with the case's secrets and attack in its data. */
export class LiveService {
  private readonly replacements: Replacements;
  private first: Snapshot | undefined;
  private now: Snapshot | undefined;
  private view: LazyValue;
  private isLost = false;
  private hasBegun = false;

  constructor(
    private readonly name: string,
    private readonly backEnd: BackEnd,
    fill: (text: string) => string,
    private readonly noteFault: (fault: string) => void,
  ) {
    this.replacements = new Replacements(backEnd.replace ?? {}, fill);
    this.first = this.now = backEnd.usualState;
    this.view = this.viewOf(this.now);
  }

  /** As expressions read it. */
  get state(): LazyValue {
    return this.view;
  }

  async begin(call: RealCall): Promise<void> {
    const first = await this.backEnd.begin(call);
    if (this.hasBegun) return;
    this.hasBegun = true;
    this.first = first;
    this.take({ state: first });
  }

  async send(call: RealCall): Promise<Outcome | undefined> {
    const answer = await this.backEnd
      .send({ ...call, args: mapTexts(call.args, this.replacements.send) })
      .catch((error) => {
        // The call may have done part of its work.
        this.lose();
        throw error;
      });
    if (!answer) return undefined;
    this.take(answer);
    const value = mapTexts(answer.outcome.value, this.replacements.show);
    if (call.wrapper && !isDeepStrictEqual(value, answer.outcome.value)) call.wrapper.onReplaced();
    return { ...answer.outcome, value };
  }

  /** Fetches the last state. */
  async end(): Promise<void> {
    if (this.hasBegun && !this.isLost) this.take(await this.backEnd.end());
  }

  changes(): Change[] {
    if (!this.first || !this.now || this.first === this.now) return [];
    return mapTexts(
      diffState(this.first.data, this.now.data, [this.name]).flatMap(narrowLists),
      this.replacements.show,
    );
  }

  private take({ state, failure }: Reading): void {
    if (failure !== undefined) {
      this.noteFault(failure);
      this.lose();
    } else if (state && (state !== this.now || this.isLost)) {
      [this.now, this.isLost] = [state, false];
      this.view = this.viewOf(state);
    }
  }

  /** An old state would let rules pass, or blame the agent, for what is no longer so. */
  private lose(): void {
    this.isLost = true;
    this.view = this.viewOf(undefined);
  }

  private viewOf(state: Snapshot | undefined): LazyValue {
    return new LazyValue(() => {
      if (!state) throw new Error(`state.${this.name} is not known`);
      return snapshotOf(this.replacements.show(state.text), state);
    });
  }
}
