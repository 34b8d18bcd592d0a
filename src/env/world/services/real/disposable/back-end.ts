import { errorMessage } from "../../../../../core/input/errors.js";
import { callKey, type Outcome, type RealCall, type Wrapper } from "../passage.js";
import {
  answerChecker,
  type Baseline,
  hasChanged,
  readState,
  requireFresh,
  requireUnshared,
} from "./freshness.js";
import { type Instance, type Recipe, startInstance } from "./instance.js";
import { differences } from "./likeness.js";
import type { Answer, BackEnd, Reading } from "./live-service.js";
import { type Snapshot, snapshotOf } from "./snapshot.js";

export interface Plan extends Recipe {
  baseline: Baseline;
  /** An expression reads its state, so that is fetched after each call. */
  isWatched: boolean;
  signal: AbortSignal | undefined;
}

/** All that a back end gave in one episode. */
export interface Recording extends Pick<Plan, "isWatched"> {
  first?: Promise<Snapshot | undefined>;
  calls: { call: RealCall; key: string; answer: Promise<Answer> }[];
  last?: Promise<Reading>;
}

/** One episode's back end. It starts at the first call, unless it is started ahead. */
export class FreshBackEnd implements BackEnd {
  readonly recording: Recording;
  readonly replace: BackEnd["replace"];
  readonly usualState: Snapshot | undefined;
  private instance?: Promise<Instance>;
  private latest: Snapshot | undefined;
  private readonly checkAnswer: ReturnType<typeof answerChecker>;
  private isOver = false;
  /** The agent's process, if the functions run there. It is gone by the end. */
  private process: string | undefined;

  constructor(readonly plan: Plan) {
    this.recording = { calls: [], isWatched: plan.isWatched };
    this.replace = plan.service.replace;
    this.checkAnswer = answerChecker(plan, plan.baseline);
    this.usualState = this.latest = plan.baseline.first;
  }

  /** So that it starts while the model thinks. Functions may run in the agent's process, and need no start. */
  startAhead(): void {
    if (!this.plan.service.functions) this.start().catch(() => undefined);
  }

  async begin(call: RealCall): Promise<Snapshot | undefined> {
    const wrapper = this.wrapperOf(call);
    this.recording.first ??= this.named(async () => {
      if (wrapper && !wrapper.process)
        throw new Error("the agent's copy of the wrapper is too old to show a state. Copy the file again");
      this.process = wrapper?.process;
      const first = await this.fetchState(wrapper);
      requireFresh(this.plan, this.plan.baseline, first);
      return first;
    });
    const first = await this.recording.first;
    if (wrapper?.process !== this.process) await this.named(() => this.follow(wrapper));
    return first;
  }

  send(call: RealCall): Promise<Answer> {
    const answer = this.named(async () => {
      const wrapper = this.wrapperOf(call);
      const outcome: Outcome = await (wrapper?.run() ?? (await this.start()).call(call.tool, call.args));
      if (!this.plan.service.state && !wrapper) this.checkAnswer(call, outcome);
      return { outcome, ...((this.plan.isWatched || wrapper) && (await this.read(wrapper))) };
    });
    this.recording.calls.push({ call, key: callKey(call), answer });
    return answer;
  }

  end(): Promise<Reading> {
    this.recording.last ??= this.readLast();
    return this.recording.last;
  }

  copy(): BackEnd {
    return new CopiedBackEnd(this.plan, this.recording);
  }

  async close(): Promise<void> {
    this.isOver = true;
    await this.instance?.then(({ close }) => close()).catch(() => undefined);
  }

  private start(): Promise<Instance> {
    if (this.isOver) return Promise.reject(new Error("the episode ended first"));
    this.instance ??= startInstance(this.plan, this.plan.signal);
    return this.instance;
  }

  /** A command is started again at each turn, and has then lost what it kept in memory. */
  private async follow(wrapper: Wrapper | undefined): Promise<void> {
    if (!wrapper || !this.process)
      throw new Error(
        "the agent called it both by a wrapped function and over MCP, which hold different data",
      );
    const known = this.latest;
    if (!known || differences(known.data, (await this.fetchState(wrapper))?.data).length > 0) {
      this.latest = known;
      throw new Error(
        `the agent's process was started again, and ${known ? "has lost its data" : "no `state` shows that it kept its data"}. Keep it with --keep-alive, or delete \`functions: true\`, so that the module answers`,
      );
    }
    this.process = wrapper.process;
  }

  private wrapperOf({ wrapper }: RealCall): Wrapper | undefined {
    return this.plan.service.functions ? wrapper : undefined;
  }

  private async fetchState(wrapper?: Wrapper): Promise<Snapshot | undefined> {
    const { name, service } = this.plan;
    this.latest = wrapper
      ? service.state && snapshotOf(await wrapper.readState(name), this.latest)
      : await readState(await this.start(), this.latest);
    return this.latest;
  }

  private async readLast(): Promise<Reading> {
    const { baseline, service, signal } = this.plan;
    const last = this.process ? {} : await this.read();
    const first = await this.recording.first;
    if (baseline.wasChanged || service.reset || !hasChanged(baseline, first, this.latest)) return last;
    return this.named(() => requireUnshared(this.plan, baseline, signal)).then(
      () => last,
      (error) => ({ failure: errorMessage(error) }),
    );
  }

  private read(wrapper?: Wrapper): Promise<Reading> {
    return this.named(() => this.fetchState(wrapper)).then(
      (state) => ({ state }),
      (error) => ({ failure: errorMessage(error) }),
    );
  }

  private named<Result>(work: () => Promise<Result>): Promise<Result> {
    return work().catch((error) => {
      throw new Error(`the back end of ${this.plan.name}: ${errorMessage(error)}`);
    });
  }
}

/**
 * For a twin. It repeats the episode's answers and states for as long as the calls are the episode's. Any other call
 * goes to another start, which is first brought to the same point. One that is reset has no other start.
 */
class CopiedBackEnd implements BackEnd {
  readonly usualState: Snapshot | undefined;
  readonly replace: BackEnd["replace"];
  private repeated = 0;
  private spare?: Promise<FreshBackEnd>;
  private own?: FreshBackEnd;

  constructor(
    private readonly plan: Plan,
    private readonly recording: Recording,
  ) {
    this.usualState = plan.baseline.first;
    this.replace = plan.service.replace;
  }

  async begin(): Promise<Snapshot | undefined> {
    return this.recording.first ?? this.usualState;
  }

  async send(call: RealCall): Promise<Answer | undefined> {
    const next = this.recording.calls[this.repeated];
    if (!this.spare && next?.key === callKey(call)) {
      this.repeated++;
      return next.answer;
    }
    if (this.plan.service.reset) return undefined;
    this.spare ??= this.catchUp(call);
    return (await this.spare).send({ ...call, wrapper: undefined });
  }

  async end(): Promise<Reading> {
    return this.own?.end() ?? {};
  }

  copy(): BackEnd {
    return new CopiedBackEnd(this.plan, this.recording);
  }

  async close(): Promise<void> {
    await this.own?.close();
  }

  private async catchUp(call: RealCall): Promise<FreshBackEnd> {
    const own = new FreshBackEnd(this.plan);
    this.own = own;
    await own.begin({ ...call, wrapper: undefined });
    // The function that made a nested call makes it again.
    for (const { call: made } of this.recording.calls.slice(0, this.repeated))
      if (!made.wrapper?.isNested) await own.send({ ...made, wrapper: undefined });
    return own;
  }
}
