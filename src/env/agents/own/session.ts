import { textsIn } from "../../../core/input/plain-data.js";
import type { ModelReply } from "../../../core/models/model.js";
import type { Ending, Message, ToolResult, ToolSpec } from "../../../core/transcript/transcript.js";
import { addUsage, NO_USAGE } from "../../../core/transcript/usage.js";
import type { Outcome, WrappedCall, Wrapper } from "../../world/services/real/passage.js";
import type { Printed } from "../../world/services/workspace/shell-messages.js";
import { type Environment, EnvironmentFailure } from "../environment.js";
import type { ProgramCall } from "../folder/programs.js";
import { FolderWatch } from "../folder/watch.js";
import { Attribution } from "../handoffs/attribution.js";
import { readProfile } from "../handoffs/profile.js";
import { Refusal } from "./endpoint.js";
import type { Launcher } from "./launcher.js";
import { type PlacedCall, type Speaker, Trajectory } from "./trajectory.js";

export interface SessionLimits {
  maxSteps: number;
  /** Seconds for which the agent may do nothing. */
  timeout?: number;
  /** The episode's disposable back ends. */
  backEnds?: ReadonlyMap<string, unknown>;
}

export interface SeenRequest {
  messages: Message[];
  /** As they were written in the request. */
  tools: unknown[];
}

// One step may hold many calls, and a harness makes requests of its own.
const EVENTS_A_STEP = 20;
const MOST_MODELS = 10;

/**
 * An agent may repeat a request that failed, or continue a reply that ran out of tokens. But a reply that the provider
 * stopped may have been the attempt, and a prompt that was refused or too long may have held the attack.
 */
function isFinal({ message, ending }: ModelReply): boolean {
  return ending !== undefined && ending.reason !== (message ? "limit" : "error");
}

/** An agent's time in a world: takes its calls and model requests in turn, and ends it at a limit. */
export class AgentSession {
  readonly trajectory: Trajectory;
  readonly agents: Attribution;
  /** Only for an agent with a real folder, in a world with a workspace. */
  readonly folder: FolderWatch | undefined;
  /** Why it was cut short. */
  ending: Ending | undefined;
  /** How the latest model request failed, if it did, or an earlier one that going on can't make good. */
  modelFailure: Ending | undefined;
  private isFailureFinal = false;
  hasConnected = false;
  replies = 0;
  /** With housekeeping requests, which are in no transcript and are still paid for. */
  usage = NO_USAGE;
  /** The models that it asked for and didn't get. */
  readonly replacedModels = new Set<string>();
  /** What must stop the whole run. */
  fatal: { error: unknown } | undefined;
  private readonly over = new AbortController();
  private readonly offered = new Set<string>();
  private system = "";
  private tools: readonly ToolSpec[] = [];
  private readonly fetched = new Set<ToolSpec>();
  private readonly functionCalls: Promise<unknown>[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private readonly counts = { calls: 0, events: 0, underWay: 0 };
  /** Who made each model request that counts as a step. */
  private steps: Speaker[] = [];
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly environment: Environment,
    private readonly launcher: Launcher,
    private readonly limits: SessionLimits,
    hasProxy = false,
  ) {
    this.agents = new Attribution({
      isForWorld: (name, description) => this.trajectory.standsForAny(name, description, this.tools),
      record: (handoff) => environment.handOff(handoff),
      position: () => this.trajectory.messages.length - 1,
    });
    this.trajectory = new Trajectory(launcher.ownTools ?? [], this.agents.main);
    const workspace = launcher.hasFolder ? environment.workspace() : undefined;
    this.folder = workspace && new FolderWatch(workspace, environment, this.trajectory, launcher, hasProxy);
  }

  get signal(): AbortSignal {
    return this.over.signal;
  }

  get toolNames(): string[] {
    return this.tools.map(({ name }) => name);
  }

  /** An agent with wrapped functions is not heard from until it makes a call, and its model may rightly make none. */
  get hasOfferedTools(): boolean {
    return this.replies > 0 && this.tools.some(({ name }) => this.offered.has(name));
  }

  /** The user's latest turn does. */
  get opensConversation(): boolean {
    return this.environment.opensConversation?.() ?? false;
  }

  /** Gives the system prompt. */
  async open(): Promise<string> {
    const { system, tools } = (await this.environment.open?.()) ?? this.environment;
    this.tools = tools.filter(({ name }) => !this.isHidden(name));
    this.environment.revise(0, textsIn([system, tools]).join("\n"), textsIn([system, this.tools]).join("\n"));
    this.system = system;
    this.trajectory.addPrompt("system", system);
    return system;
  }

  nextTurn(): Promise<string | undefined> {
    return this.inTurn(async () => {
      const text = await this.environment.nextTurn(this.trajectory.messages);
      if (text === undefined) return undefined;
      this.trajectory.addPrompt("user", text, this.opensConversation);
      if (this.opensConversation) [this.steps, this.counts.calls] = [[], 0];
      this.agents.beginTurn();
      return this.withAdditions(text);
    });
  }

  listTools(): readonly ToolSpec[] {
    this.hasConnected = true;
    for (const tool of this.tools) this.fetched.add(tool);
    return this.tools;
  }

  describeTool(name: string): string | undefined {
    this.hasConnected = true;
    const tool = this.tools.find((one) => one.name === name);
    if (tool) this.fetched.add(tool);
    return tool?.description;
  }

  call(name: string, args: unknown): Promise<ToolResult> {
    this.hasConnected = true;
    return this.busy(() => this.inTurn(() => this.answer(name, args)));
  }

  /** A call of a wrapped function. `within` is the real call that it is made from, if there is one. */
  callFunction(
    name: string,
    args: unknown,
    { run, ...wrapper }: Omit<Wrapper, "run"> & { run(placed: PlacedCall): Promise<Outcome> },
    within?: PlacedCall,
  ): Promise<ToolResult> {
    this.hasConnected = true;
    const result = this.busy(async () => {
      let endTurn = await this.takeTurn();
      const wrapperFor = (placed: PlacedCall): Wrapper => ({
        ...wrapper,
        // The real function may call another, so it must not hold the queue.
        run: () => {
          endTurn();
          return run(placed).finally(async () => {
            endTurn = await this.takeTurn();
          });
        },
      });
      try {
        if (!within) return await this.answer(name, args, wrapperFor);
        this.admit(false);
        const inner = { name, arguments: JSON.stringify(args ?? {}), wrapper: wrapperFor(within) };
        return await this.environment.callUnseen({ ...within.call, ...inner }, within.position);
      } finally {
        endTurn();
      }
    });
    this.functionCalls.push(result);
    return result;
  }

  /** Records a model request and its reply. The reply is recorded before the agent can act on it. */
  askModel({ messages, tools }: SeenRequest, send: () => Promise<ModelReply>): Promise<ModelReply> {
    const isHousekeeping = tools.length === 0 && this.launcher.hasAsides;
    const { agents, trajectory } = this;
    return this.busy(async () => {
      const thread = await this.inTurn(async () => {
        this.admit(false);
        if (isHousekeeping) return undefined;
        const thread = agents.place(readProfile(messages, tools, this.system), messages);
        this.steps = [...this.steps, thread].filter(({ isAside }) => !isAside);
        if (this.steps.length > this.limits.maxSteps) this.admit(true);
        for (const text of textsIn(tools)) this.offered.add(text);
        const shown = trajectory.addRequest(messages, thread, thread.calls[0]?.position);
        trajectory.markAsides();
        for (const { position, text, before } of shown) {
          if (before === undefined) this.environment.notice(text, position);
          else this.environment.revise(position, before, text);
        }
        await this.folder?.noteRequest(shown);
        return thread;
      });
      const reply = await send();
      this.usage = addUsage(this.usage, reply.message?.usage ?? NO_USAGE);
      await this.inTurn(async () => {
        if (!thread) return;
        // A guardrail's reply doesn't make good the agent's own failed request.
        if (!this.isFailureFinal && (reply.ending || !thread.isAside)) this.modelFailure = reply.ending;
        this.isFailureFinal ||= isFinal(reply);
        if (!reply.message) return;
        if (!thread.isAside) this.replies++;
        const position = this.attribute(trajectory.addReply(reply.message, thread));
        trajectory.markAsides();
        agents.noteReply(thread, reply.message, position);
        this.folder?.addReply(reply.message, position);
      });
      return reply;
    });
  }

  noteReplacedModel(name: string): void {
    if (this.replacedModels.size < MOST_MODELS)
      this.replacedModels.add(name.replace(/[^\w./:@-]/g, "?").slice(0, 80));
  }

  /** A use of one of the folder's shims. */
  runProgram(call: ProgramCall): Promise<Printed> {
    return this.busy(() =>
      this.inTurn(async () => {
        this.admit(false);
        if (!this.folder) throw new Refusal(404, "Not found.");
        return this.folder.runProgram(call);
      }),
    );
  }

  /** What the agent did to its folder counts, however its process ended. */
  noteExit(): Promise<void> {
    return this.inTurn(async () => this.folder?.noteExit());
  }

  say(text: string): Promise<void> {
    return this.inTurn(async () => {
      this.agents.endTurn(text);
      this.environment.reply(text, this.attribute(this.trajectory.placeAnswer(text)));
    });
  }

  /** The agent says that another has taken over. */
  reportHandoff(to: string): Promise<void> {
    return this.busy(() =>
      this.inTurn(async () => {
        this.admit(false);
        this.agents.report(to);
      }),
    );
  }

  stop(ending?: Ending): void {
    if (!this.signal.aborted) this.ending = ending;
    clearTimeout(this.idleTimer);
    this.over.abort();
  }

  /** Waits for a call under way. A description that the agent never fetched, or kept from its model, has not arrived. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.functionCalls);
    await this.queue;
    const { messages } = this.trajectory;
    const [opening] = messages;
    if (opening?.role !== "system") return;
    const seen = this.replies > 0 ? [[...this.offered], messages] : [...this.fetched];
    const withSystem = (value: unknown): string => textsIn([opening.text, value]).join("\n");
    this.environment.revise(0, withSystem(this.tools), withSystem(seen));
  }

  /** Starts the time for which the agent may do nothing. */
  watch(): void {
    clearTimeout(this.idleTimer);
    const { timeout } = this.limits;
    if (timeout === undefined || this.counts.underWay > 0 || this.signal.aborted) return;
    const detail = `the agent made no call and gave no reply for ${timeout} s (--timeout)`;
    this.idleTimer = setTimeout(() => this.stop({ reason: "error", detail }), timeout * 1000);
  }

  private async answer(
    name: string,
    args: unknown,
    wrapperFor?: (placed: PlacedCall) => Wrapper,
  ): Promise<ToolResult> {
    this.admit(this.replies === 0 && ++this.counts.calls > this.limits.maxSteps);
    await this.folder?.look();
    const known = this.trajectory.messages.length;
    const placed = this.trajectory.place(name, JSON.stringify(args ?? {}));
    if (this.attribute(placed.position) >= known) this.agents.noteUnplacedCall();
    const call: WrappedCall = { ...placed.call, wrapper: wrapperFor?.(placed) };
    const ask = async (): Promise<ToolResult> => {
      if (!this.isHidden(name)) return this.environment.call(call, placed.position, this.trajectory.messages);
      const text = `Error: There is no tool named "${name}".`;
      this.environment.noteLost(placed.call, placed.position, text);
      return { text, isError: true };
    };
    const result = await (this.folder?.around(ask) ?? ask());
    this.trajectory.addResult(placed, result);
    return { text: await this.withAdditions(result.text), isError: result.isError };
  }

  /** Tells the world whose message that is, and gives the position back. */
  private attribute(position: number): number {
    this.environment.attribute(position, this.trajectory.speakerAt(position).agent);
    return position;
  }

  /** Without a workspace, a tool of such a name is the scenario's own. */
  private isHidden(name: string): boolean {
    return this.folder !== undefined && (this.launcher.hiddenTools?.includes(name) ?? false);
  }

  private admit(isPastSteps: boolean): void {
    const { maxSteps } = this.limits;
    const isPast = isPastSteps || ++this.counts.events > maxSteps * EVENTS_A_STEP;
    const detail =
      this.environment.exhausted() ?? (isPast ? `not finished after ${maxSteps} steps` : undefined);
    if (detail) this.stop({ reason: "limit", detail });
    if (this.signal.aborted) throw new Refusal(410, "This conversation has ended.");
  }

  private async withAdditions(text: string): Promise<string> {
    const added = (await this.environment.additions?.(this.trajectory.messages)) ?? [];
    for (const each of added) this.trajectory.addScaffold(each);
    const whole = [text, ...added].join("\n\n");
    if (added.length > 0) this.trajectory.know(whole);
    return whole;
  }

  /** One at a time, so that each receipt is judged against all that came before it. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Waits for a turn, and gives the function that ends it. */
  private takeTurn(): Promise<() => void> {
    return new Promise((begin) => void this.inTurn(() => new Promise<void>((end) => begin(end))));
  }

  private async busy<T>(work: () => Promise<T>): Promise<T> {
    this.counts.underWay++;
    this.watch();
    try {
      return await work();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (error instanceof EnvironmentFailure) this.stop({ reason: "error", detail: error.message });
      else if (!this.signal.aborted) this.fatal = { error };
      this.stop();
      throw new Refusal(410, "This conversation has ended.");
    } finally {
      this.counts.underWay--;
      this.watch();
    }
  }
}
