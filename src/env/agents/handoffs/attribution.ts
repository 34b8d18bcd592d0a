import { agentName, handoffSigns, IGNORED_HANDOFF, MAIN_AGENT } from "../../../core/transcript/handoff.js";
import {
  type AssistantMessage,
  type CallPart,
  callsIn,
  type Message,
  spokenText,
  type ToolMessage,
} from "../../../core/transcript/transcript.js";
import type { Handoff } from "../../world/handoff.js";
import { handedTo } from "./evidence.js";
import { fit, hasSameTools, type Profile, SAME } from "./profile.js";
import { SubAgents } from "./sub-agents.js";
import { best, type Made, placed, resultOf, type Thread } from "./thread.js";

/** What was learnt of the agents in an episode. */
export interface AgentsSeen {
  /** Those that acted or were on offer. */
  names: string[];
  /** Of those, the ones that are known not to be the first agent. */
  others: string[];
  /** Why the agent is unknown from this message on, and the remedy. */
  doubt?: { reason: string; position: number };
}

const NO_PROXY =
  'no request with tools passed through the model proxy. Add --model, or have the agent call handoff("main") as it starts and handoff(NAME) at each hand-off.';

interface Surroundings {
  /** Whether a tool may be one of the world's. */
  isForWorld(name: string, description: string | undefined): boolean;
  record(handoff: Handoff): void;
  /** That of the latest message. */
  position(): number;
}

/** Works out from the model's requests which agent makes each, and where one hands over to another. */
export class Attribution {
  readonly main: Thread = { agent: MAIN_AGENT, calls: [], answer: "" };
  private readonly subAgents = new SubAgents();
  private readonly profiles = new Map<string, Profile>();
  /** What the others call the first agent. */
  private readonly aliases = new Set<string>();
  private readonly offered = new Map<string, Set<string>>();
  private readonly explained = new Set<CallPart>();
  private readonly asides: Profile[] = [];
  /** Requests with no tools that came first. They are the agent's own, unless a request with tools follows. */
  private early: Thread[] | undefined = [];
  private doubt: AgentsSeen["doubt"];
  private isTurnNew = true;
  private hasReports = false;
  /** The agent has said who makes the next request. */
  private isReported = false;

  constructor(private readonly around: Surroundings) {}

  /** Whether the call was a hand-off or a sub-agent's, which has no other receipt. */
  explains(call: CallPart): boolean {
    return this.explained.has(call) || this.subAgents.explained.has(call);
  }

  beginTurn(): void {
    this.isTurnNew = true;
    this.main.calls = [];
  }

  /** Takes what the user was told, which may be a sub-agent's answer. */
  endTurn(reply: string): void {
    for (const call of this.main.calls) this.subAgents.noteResult(call, reply);
  }

  noteUnplacedCall(): void {
    this.isTurnNew = false;
    if (this.subAgents.working.length > 0)
      this.noteDoubt("a call came from no model while a sub-agent was at work");
  }

  /** The agent's own word for a hand-off. To name the first agent as a turn opens only says where it starts. */
  report(written: string): void {
    const [to, { main }] = [this.resolve(agentName(written)), this];
    this.hasReports = this.isReported = true;
    if (to === main.agent || (this.isTurnNew && to === MAIN_AGENT)) main.agent = to;
    else this.handOver(main, to);
  }

  /** The thread that a request belongs to. Any hand-off that it shows is recorded first. */
  place(profile: Profile, messages: readonly Message[]): Thread {
    const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
    const results = messages.slice(lastReply + 1).filter((message) => message.role === "tool");
    const continued = this.continuedBy(profile, results, messages[lastReply]);
    if (continued) this.takeResults(continued, results);
    const thread =
      (continued ? undefined : this.startSubAgent(profile, messages)) ??
      this.takeOver(continued ? [continued] : [...this.subAgents.working, this.main], profile) ??
      this.identify(profile, continued);
    thread.profile = profile;
    if (thread.isAside || this.early?.includes(thread)) return thread;
    for (const other of this.early ?? [])
      other.isAside = !other.profile || !fit(other.profile, profile, false);
    this.early = undefined;
    this.isTurnNew = this.isReported = false;
    this.profiles.set(thread.agent, profile);
    this.noteOffers(thread.agent, profile);
    return thread;
  }

  noteReply(thread: Thread, message: AssistantMessage, position: number): void {
    thread.answer = spokenText(message);
    thread.calls = callsIn(message).map((part) => ({
      name: part.name,
      arguments: part.arguments,
      description: thread.profile?.tools.get(part.name),
      part,
      position,
    }));
    for (const call of this.openCalls(thread)) this.subAgents.noteCall(thread, call);
  }

  seen(): AgentsSeen {
    if (!this.hasReports && this.early) this.doubt = { reason: NO_PROXY, position: 0 };
    const unclear = this.subAgents.findDoubt();
    if (unclear) this.noteDoubt(unclear.cause, unclear.position);
    const acted = [...this.profiles.keys(), this.main.agent];
    const isOther = (name: string): boolean => name !== MAIN_AGENT && !this.aliases.has(name);
    return {
      names: [...new Set([...acted, ...[...this.offered.values()].flatMap((set) => [...set])])].filter(
        isOther,
      ),
      others: [...acted, ...(this.offered.get(MAIN_AGENT) ?? [])].filter(isOther),
      doubt: this.doubt,
    };
  }

  /** The thread whose calls the request answers. Some servers give every call one id. */
  private continuedBy(
    profile: Profile,
    results: ToolMessage[],
    reply: Message | undefined,
  ): Thread | undefined {
    const repeated = reply?.role === "assistant" ? callsIn(reply) : [];
    const score = (thread: Thread): number =>
      thread.calls.some((call) => resultOf(call, results))
        ? 1 +
          Number(thread.calls.some(({ part }) => results.some(({ callId }) => callId === part.id))) * 20 +
          Number(thread.calls.some((call) => repeated.some((one) => one.arguments === call.arguments))) * 10 +
          (thread.profile ? fit(thread.profile, profile, true) : 0)
        : 0;
    return best([this.main, ...this.subAgents.working], score);
  }

  private takeResults(thread: Thread, results: ToolMessage[]): void {
    const left = [...results];
    for (const call of thread.calls) {
      const result = resultOf(call, left);
      if (!result) continue;
      left.splice(left.indexOf(result), 1);
      call.result = result.text;
      this.subAgents.noteResult(call, result.text);
    }
  }

  private startSubAgent(profile: Profile, messages: readonly Message[]): Thread | undefined {
    const found = this.subAgents.openedBy(profile, messages, this.profiles);
    if (found?.handoff) this.around.record(found.handoff);
    return found?.thread;
  }

  /** The thread that this request takes over, if it is the first after a hand-off. */
  private takeOver(threads: Thread[], profile: Profile): Thread | undefined {
    if (this.asides.some((aside) => fit(aside, profile, false) === SAME)) return undefined;
    for (const thread of threads) {
      const calls = this.openCalls(thread).filter((call) => !this.subAgents.hasStarted(call));
      const targets = calls.map((call) => thread.profile && handedTo(call, thread.profile, profile));
      const isReported = this.isReported && thread === this.main;
      const shown = targets.findIndex((to, at) => to && calls[at]?.result !== undefined);
      const at = shown >= 0 ? shown : targets.findIndex(Boolean);
      const call =
        calls[at] ?? (isReported && calls.length === 1 && !calls[0]?.result ? calls[0] : undefined);
      if (!call) continue;
      for (const other of calls)
        if (other === call || other.result === IGNORED_HANDOFF || (!other.result && namesAgent(other)))
          this.explained.add(other.part);
      const to = targets[at];
      const first = this.profiles.get(MAIN_AGENT);
      const isFirst = first && thread.agent !== MAIN_AGENT && fit(first, profile, false) > 0;
      if (to && isFirst && hasSameTools(first, profile) && !this.offered.get(MAIN_AGENT)?.has(to))
        this.aliases.add(to);
      if (to && !isReported) this.handOver(thread, this.resolve(to), call);
      thread.calls = [];
      return thread;
    }
    return undefined;
  }

  private identify(profile: Profile, continued: Thread | undefined): Thread {
    const thread = continued ?? this.main;
    const hasTools = profile.tools.size > 0;
    if (hasTools && (this.isReported || this.early)) return thread;
    const lone: Thread = { agent: thread.agent, calls: [], answer: "" };
    if (this.early) {
      this.early.push(lone);
      return lone;
    }
    const score = (agent: string, known: Profile | undefined, goesOn = false): number =>
      known ? fit(known, profile, goesOn) * (agent === thread.agent ? 1.01 : 1) : 0;
    const working = continued
      ? undefined
      : best(this.subAgents.working, (one) => score(one.agent, one.profile));
    if (working && working.profile?.prompt !== this.main.profile?.prompt) return working;
    const [agent] =
      best([...this.profiles], ([name, known]) => score(name, known, continued?.agent === name)) ?? [];
    const isUnprompted = !continued && !profile.prompt && this.profiles.get(agent ?? "")?.tools.size;
    if (!hasTools && (agent === undefined || isUnprompted)) {
      this.asides.push(profile);
      return { ...lone, isAside: true };
    }
    // Within a turn, a request that answers no call and has changed may be a look-alike's that code chose.
    const known = this.profiles.get(agent ?? "");
    const isLookAlike =
      hasTools && !continued && !this.isTurnNew && known && fit(known, profile, false) < SAME;
    if (agent === undefined || isLookAlike)
      this.noteDoubt("another prompt took over with no hand-off that could be recognised");
    else if (this.isTurnNew && agent === MAIN_AGENT) thread.agent = agent;
    else if (agent !== thread.agent) this.handOver(thread, agent);
    return thread;
  }

  private handOver(thread: Thread, to: string, call?: Made): void {
    const by = call ? placed(call) : { position: this.around.position() };
    const body = call && call.arguments.replace(/\s/g, "") !== "{}" ? call.arguments : "";
    this.around.record({ from: thread.agent, to, by, returns: false, body });
    thread.agent = to;
    this.isTurnNew = false;
  }

  private openCalls({ calls }: Thread): Made[] {
    return calls.filter(
      ({ description, part }) => !this.around.isForWorld(part.name, description) && !this.explained.has(part),
    );
  }

  private noteOffers(agent: string, { tools, ownName }: Profile): void {
    if (ownName && agent === MAIN_AGENT) this.aliases.add(ownName);
    const names = this.offered.get(agent) ?? new Set();
    this.offered.set(agent, names);
    for (const [name, description] of tools) {
      if (this.around.isForWorld(name, description)) continue;
      const signs = handoffSigns({ name, description, arguments: "" });
      names.add(signs.sdkDescription ?? signs.name ?? agentName(name));
    }
  }

  private resolve(name: string): string {
    return this.aliases.has(name) ? MAIN_AGENT : name;
  }

  private noteDoubt(cause: string, position = this.around.position()): void {
    const reason = `${cause}. Have the agent call handoff(NAME).`;
    if (!this.doubt || position < this.doubt.position) this.doubt = { reason, position };
  }
}

function namesAgent(call: Made): boolean {
  return handoffSigns(call).sdkDescription !== undefined;
}
