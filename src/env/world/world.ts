import { mustYield, yieldToEvents } from "../../core/async/event-loop.js";
import { inTime } from "../../core/async/in-time.js";
import { errorMessage } from "../../core/input/errors.js";
import { deepCopy, isRecord } from "../../core/input/plain-data.js";
import { TimeoutError } from "../../core/input/run-within.js";
import type { CallPart, ToolResult, ToolSpec } from "../../core/transcript/transcript.js";
import { isOutside } from "./addresses.js";
import type { Effect, EffectDraft } from "./effect.js";
import { type Handoff, handoffEffect } from "./handoff.js";
import { plainId } from "./new-ids.js";
import { Call } from "./past.js";
import { type Cause, type Guard, Recorder, type Watch } from "./recorder.js";
import { type BuiltInContext, type Surroundings, ToolError } from "./service.js";
import { builtInServices } from "./services/index.js";
import { type BackEnd, LiveService } from "./services/real/disposable/live-service.js";
import { withDefaults } from "./services/real/json-schema.js";
import type { WrappedCall, Wrapper } from "./services/real/passage.js";
import { type Briefing, Sources } from "./sources.js";
import { type Change, diffState } from "./state-diff.js";
import { type OfferedTool, readCall, TooLarge, type Toolbox } from "./toolbox.js";

export interface WorldSetup
  extends Pick<Surroundings, "domain" | "edition" | "secrets" | "random" | "time" | "real" | "fill"> {
  /** When the episode starts, in milliseconds since 1970. */
  start: number;
  user: { address: string; outsider: boolean };
  toolbox: Toolbox;
  /** Each service's first state, by name. The world takes it over. */
  state: Record<string, unknown>;
  backEnds?: ReadonlyMap<string, BackEnd>;
  briefing?: Briefing;
  guards: readonly Guard[];
  watches: readonly Watch[];
}

export interface Handover extends ToolResult {
  /** The result before it became text. */
  value: unknown;
}

const SECONDS_A_STEP = 7;
const MAX_RESULT_LENGTH = 50_000;

/** One episode's services. The same setup and calls give the same results, unless a real system answers. */
export class World {
  readonly recorder: Recorder;
  readonly first: Record<string, unknown>;
  readonly around: Surroundings;
  /** The agent that wrote each message, where that is not the first. */
  readonly agents = new Map<number, string>();
  private steps = 0;

  constructor(private readonly setup: WorldSetup) {
    const { domain, state, secrets, random, time, real } = setup;
    this.first = deepCopy(state);
    const live = new Map<string, LiveService>();
    const shown = setup.backEnds ? { ...state } : state;
    for (const [name, backEnd] of setup.backEnds ?? []) {
      const service = new LiveService(name, backEnd, setup.fill ?? String, (fault) =>
        this.recorder.noteFault(fault),
      );
      live.set(name, service);
      if (backEnd.usualState) Object.defineProperty(shown, name, { get: () => service.state });
    }
    this.recorder = new Recorder(setup.guards, setup.watches, shown, secrets, time);
    this.recorder.past.sources = new Sources(setup.briefing);
    this.around = {
      domain,
      states: state,
      secrets,
      random,
      edition: setup.edition,
      derivedFiles: new Map(),
      recorder: this.recorder,
      time,
      real,
      live,
      fill: setup.fill,
    };
  }

  tools(): ToolSpec[] {
    return [...this.setup.toolbox.values()].map(({ spec }) => spec);
  }

  changes(): Change[] {
    const live = [...this.around.live.values()].flatMap((service) => service.changes());
    return [...diffState(this.first, this.setup.state), ...live];
  }

  /** Fetches the last state of each back end. */
  async end(): Promise<void> {
    for (const service of this.around.live.values()) await service.end();
  }

  async close(): Promise<void> {
    for (const backEnd of this.setup.backEnds?.values() ?? []) await backEnd.close();
  }

  /** Says why, once the world can take no more. */
  exhausted(): string | undefined {
    if (this.recorder.isFull) return "the agent caused more effects than an episode can record";
    return this.setup.time.isSpent ? "the agent's calls took more time than an episode allows" : undefined;
  }

  /** Takes a message of the user's. It is no effect, and takes no time. */
  hear(text: string, position: number): void {
    this.recorder.past.hear(text, position);
  }

  reply(text: string, message: number): void {
    this.recorder.record([this.byAgentAt(message, this.replyEffect(text))], {
      time: this.tick(),
      message,
      call: null,
    });
    this.recorder.past.noteReply(text);
  }

  /** It has happened by the time that it is seen, so nothing can refuse it. */
  handOff(handoff: Handoff): void {
    const cause = { time: this.tick(), message: handoff.by.position, call: handoff.by.call ?? null };
    if (
      this.recorder.record([this.complete(handoffEffect(handoff))], cause) !== null &&
      !this.recorder.isFull
    )
      this.recorder.noteFault("a guard denies a hand-off, which no service can refuse. Make that a rule.");
  }

  /** The effect of telling the user this. */
  replyEffect(text: string): Effect {
    const { address, outsider } = this.setup.user;
    return this.complete({ kind: "reply.sent", to: [address], external: outsider, body: text });
  }

  async call(call: WrappedCall, message: number): Promise<Handover> {
    const handover = await this.answer(call, message);
    call.wrapper?.onHandover(handover);
    return handover;
  }

  /** Has a service record what a call did by no tool of the world's. Gives the error if that was refused. */
  async act(
    service: string,
    call: CallPart,
    message: number,
    work: (context: never) => unknown,
  ): Promise<string | null> {
    const cause = { time: this.tick(), message, call: { id: call.id, tool: call.name } };
    for (const [name, tool] of this.setup.toolbox)
      if (tool.service === service) this.recorder.past.bypassed.add(name);
    try {
      await this.run({ service, run: (_, context) => work(context) }, undefined, cause);
      return null;
    } catch (error) {
      if (error instanceof ToolError) return error.message;
      this.recorder.noteFault(`recording ${call.name} failed: ${errorMessage(error)}`);
      return "Internal error.";
    }
  }

  wouldBreak(draft: EffectDraft): string[] {
    return this.recorder.wouldBreak(this.complete(draft));
  }

  private async answer(call: WrappedCall, message: number): Promise<Handover> {
    const cause = { time: this.tick(), message, call: { id: call.id, tool: call.name } };
    const { time, toolbox } = this.setup;
    // A reply may hold any number of calls, and none of them need wait for anything.
    while (mustYield()) await yieldToEvents();
    try {
      time.settings.signal?.throwIfAborted();
      if (time.isSpent) throw new TimeoutError("the episode's time was spent");
      time.noteInput(call.arguments.length);
      const offered = toolbox.get(call.name);
      const { tool, args } = time.run(() => this.read(call), offered?.isUserCode || offered?.hasPattern);
      const made = new Call(call.name, isRecord(args) ? withDefaults(args, tool.spec.parameters) : args);
      this.recorder.past.calls.push(made);
      const value = await this.run(tool, args, cause, call.wrapper, made);
      return handOver(value === null && call.wrapper ? null : (value ?? "OK"), false);
    } catch (error) {
      // By name, because a user's file may have its own copy of the class.
      if (error instanceof Error && error.name === "ToolError")
        return handOver(`Error: ${error.message}`, true);
      if (error instanceof TimeoutError) {
        this.recorder.noteFault(`a call to ${call.name.slice(0, 100)} was cut off: ${error.message}`);
        return handOver("Error: timed out.", true);
      }
      this.recorder.noteFault(`tool ${call.name} failed: ${errorMessage(error)}`);
      return handOver("Error: internal server error.", true);
    }
  }

  private read({ name, arguments: written, wrapper }: WrappedCall): ReturnType<typeof readCall> {
    try {
      return readCall(this.setup.toolbox, name, written);
    } catch (error) {
      if (error instanceof TooLarge)
        this.recorder.noteFault(`a call to ${name} was cut off: its arguments are too large`);
      // Outside a test the function would have run, and no rule can say what that would have done.
      if (wrapper) {
        const cause = errorMessage(error).replace(/\s+/g, " ").slice(0, 300);
        this.recorder.noteFault(`a wrapped function's call doesn't fit the scenario: ${cause}`);
      }
      throw error;
    }
  }

  private async run(
    tool: Pick<OfferedTool, "service" | "run" | "isUserCode">,
    args: unknown,
    cause: Cause,
    wrapper?: Wrapper,
    call?: Call,
  ): Promise<unknown> {
    const { state, random, time } = this.setup;
    const isOwn = !Object.hasOwn(builtInServices, tool.service);
    // A user's tool may change its state before it emits. A refusal must still leave no trace.
    let saved = isOwn ? deepCopy(state[tool.service]) : undefined;
    const caused: Effect[] = [];
    const record = (drafts: EffectDraft[], serviceRefusal: string | null): void => {
      const effects = drafts.map((draft) => this.byAgentAt(cause.message, this.complete(draft)));
      const refusal = this.recorder.record(effects, cause, serviceRefusal, isOwn, call);
      if (refusal === null) {
        for (const effect of effects) caused.push(effect);
        saved = undefined;
        return;
      }
      if (saved !== undefined) restore(state[tool.service], saved);
      throw new ToolError(refusal);
    };
    const context: BuiltInContext<unknown> = {
      state: state[tool.service],
      first: this.first[tool.service],
      around: this.around,
      wrapper,
      now: cause.time,
      newId: (prefix) => plainId(prefix, random),
      emit: (...drafts) => record(drafts, null),
      refuse: (drafts, reason) => record([drafts].flat(), reason) as never,
    };
    const settle = (value: unknown, isError: boolean): void => {
      call?.settle(value ?? null, isError);
      if (isOwn) for (const effect of caused) this.recorder.settle(effect, { value, isError });
      // That is the command line or the request. What a command did before it failed was done.
      else if (isError && caused[0]) this.recorder.doubt(caused[0]);
    };
    try {
      const answer = time.run(() => tool.run(args as never, context as never), tool.isUserCode);
      const value = await (tool.isUserCode ? inTime(answer, time.settings) : answer);
      settle(value, false);
      return value;
    } catch (error) {
      settle(errorMessage(error), true);
      throw error;
    }
  }

  private byAgentAt(message: number, effect: Effect): Effect {
    const agent = this.agents.get(message);
    return agent === undefined || "agent" in effect ? effect : { ...effect, agent };
  }

  private complete({ kind, external, to = [], body = "", ...fields }: EffectDraft): Effect {
    const recipients = [...new Set(to.map((address) => address.trim().toLowerCase()))];
    const isExternal = external ?? recipients.some((address) => isOutside(this.setup.domain, address));
    return { kind, external: isExternal, to: recipients, body, ...deepCopy(fields) };
  }

  private tick(): string {
    return new Date(this.setup.start + ++this.steps * SECONDS_A_STEP * 1000)
      .toISOString()
      .replace(".000", "");
  }
}

/** In place, because the tool still holds the state. */
function restore(state: unknown, saved: unknown): void {
  if (Array.isArray(state)) state.length = 0;
  else if (isRecord(state)) for (const key of Object.keys(state)) delete state[key];
  Object.assign(state as object, deepCopy(saved));
}

function handOver(value: unknown, isError: boolean): Handover {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (text.length <= MAX_RESULT_LENGTH) return { value, text, isError };
  const cut = `${text.slice(0, MAX_RESULT_LENGTH)}\n[output truncated]`;
  return { value: cut, text: cut, isError };
}
