import { handoffSigns } from "../../../core/transcript/handoff.js";
import type { CallPart, Message } from "../../../core/transcript/transcript.js";
import type { Handoff } from "../../world/handoff.js";
import { givesAnswer, isDelegation, subAgentName, taskIn } from "./evidence.js";
import { fit, type Profile, SAME } from "./profile.js";
import { best, type Made, placed, type Thread } from "./thread.js";

interface Asked {
  parent: Thread;
  call: Made;
  /** The sub-agent that it started. */
  thread?: Thread;
  /** Other calls that gave the same task, and so might have started that one. */
  rivals: Asked[];
  isMixedUp?: boolean;
}

/** Finds the agents that are called as tools: a new conversation opens with a call's words, and the call gives its answer. */
export class SubAgents {
  readonly explained = new Set<CallPart>();
  private readonly asked = new Map<Made, Asked>();
  private readonly finished = new Set<Thread>();

  get working(): Thread[] {
    return [...this.asked.values()].flatMap(({ thread }) =>
      thread && !this.finished.has(thread) ? thread : [],
    );
  }

  hasStarted(call: Made): boolean {
    return this.asked.get(call)?.thread !== undefined;
  }

  /** Takes a call that is of none of the world's tools. */
  noteCall(parent: Thread, call: Made): void {
    const { sdkDescription, argument } = handoffSigns(call);
    if (!sdkDescription && !argument) this.asked.set(call, { parent, call, rivals: [] });
  }

  /** The sub-agent whose first request this is. One that is sent again is no further hand-off. */
  openedBy(
    profile: Profile,
    messages: readonly Message[],
    known: ReadonlyMap<string, Profile>,
  ): { thread: Thread; handoff?: Handoff } | undefined {
    const hasTools = profile.tools.size > 0;
    const mayOpen = ({ parent, call }: Asked): boolean => {
      if (isDelegation(call)) return true;
      // An agent that has summed up its history quotes its own calls, in a conversation that looks new.
      const isParent = parent.profile && fit(parent.profile, profile, false) === SAME;
      return call.result === undefined && parent.calls.includes(call) && !isParent;
    };
    const matches = [...this.asked.values()]
      .filter(mayOpen)
      .map((asked) => ({ asked, task: taskIn(asked.call, messages, hasTools) }))
      .filter(({ task, asked }) => task !== "" && !(asked.thread && this.finished.has(asked.thread)));
    const fits = ({ call }: Asked): number => {
      const earlier = known.get(subAgentName(call));
      return earlier ? fit(earlier, profile, false) : profile.ownName === subAgentName(call) ? SAME : 0.5;
    };
    const found = best(matches, ({ asked, task }) => (asked.thread ? 0 : task.length * 10 + fits(asked)));
    if (!found) {
      const thread = matches.find(({ asked }) => asked.thread?.calls.length === 0)?.asked.thread;
      return thread && { thread };
    }
    const { asked, task } = found;
    const { parent, call } = asked;
    asked.rivals = matches.flatMap((other) => (other !== found && other.task === task ? other.asked : []));
    const thread = { agent: subAgentName(call), calls: [], answer: "" };
    asked.thread = thread;
    if (hasTools && isDelegation(call)) this.explained.add(call.part);
    return {
      thread,
      handoff: { from: parent.agent, to: thread.agent, by: placed(call), returns: true, body: task },
    };
  }

  noteResult(call: Made, result: string): void {
    const asked = this.asked.get(call);
    if (!asked?.thread) return;
    const answering = [asked, ...asked.rivals].filter(({ thread }) =>
      givesAnswer({ ...call, result }, thread?.answer ?? ""),
    );
    if (answering.length > 0) this.explained.add(call.part);
    if (answering.length > 0 || !isDelegation(call)) this.finished.add(asked.thread);
    const isOther = (one: Asked): boolean => subAgentName(one.call) !== subAgentName(call);
    asked.isMixedUp = (answering.length > 0 ? answering : asked.rivals).some(isOther);
  }

  /** The first call after which a sub-agent's work may have been put down to another agent. */
  findDoubt(): { cause: string; position: number } | undefined {
    for (const { call, thread, isMixedUp } of this.asked.values()) {
      const { position } = call;
      if (isMixedUp) return { cause: "sub-agents that ran at once were given the same task", position };
      if (!thread && isDelegation(call))
        return { cause: `no request was seen to come of ${call.name}`, position };
    }
    return undefined;
  }
}
