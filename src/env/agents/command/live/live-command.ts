import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { onAbort } from "../../../../core/async/on-abort.js";
import type { AgentTurn } from "../../own/agent.js";
import type { Endpoint } from "../../own/endpoint.js";
import { type AgentReply, FLOODED, failed, MOST_REPLY_BYTES } from "../../own/launcher.js";
import type { AgentProcess } from "../agent-process.js";
import type { Protocol } from "./protocol.js";

// These never end a turn. They only give a program that has ended one the chance to show that it is still at work.
const QUIET_MILLISECONDS = { turn: 20, episode: 250 };
// A hook reports as its interpreter starts, so this needn't cover a slow import.
const PROVING_SECONDS = 20;

/** A command's one process for all the turns of an episode. */
export class LiveCommand {
  readonly process: AgentProcess;
  private exit: AgentReply | undefined;
  private hasFlooded = false;
  /** Of its output, leaving out logs: in all, and as far as earlier turns account for it. */
  private readonly bytes = { said: 0, taken: 0 };
  private wake = (): void => undefined;

  constructor(
    private readonly protocol: Protocol,
    private readonly endpoint: Endpoint,
    start: (onOutput: (chunk: Buffer) => void) => AgentProcess,
  ) {
    const decoder = new StringDecoder();
    this.process = start((chunk) => {
      if (this.hasFlooded) return;
      const log = Buffer.from(protocol.hear(decoder.write(chunk)) ?? "");
      this.process.keepLog(log);
      this.bytes.said += chunk.length - log.length;
      this.hasFlooded = this.bytes.said - this.bytes.taken > MOST_REPLY_BYTES;
      if (this.hasFlooded) void this.process.end();
      this.wake();
    });
    void this.process.result.then((exit) => {
      this.exit = exit;
      this.wake();
    });
  }

  async answer(turn: AgentTurn, signal: AbortSignal): Promise<AgentReply> {
    const { protocol } = this;
    if (turn.messages.length === 1) {
      const proving = AbortSignal.any([signal, AbortSignal.timeout(PROVING_SECONDS * 1000)]);
      await this.until(() => !protocol.isUnproven, proving);
      if (protocol.isUnproven && !this.exit)
        return { ...failed("the agent was not seen to ask for a line"), remedy: protocol.remedy };
      await this.until(() => protocol.isReady, signal);
    }
    if (this.exit || signal.aborted) return this.take(false, signal);
    this.process.child.stdin?.write(protocol.begin(turn));
    do {
      await this.until(() => protocol.hasEnded, signal);
      await this.untilQuiet(QUIET_MILLISECONDS.turn, signal);
    } while (!protocol.hasEnded && !this.exit && !signal.aborted);
    return this.take(true, signal);
  }

  /** After the last turn. It is ended, and not sent an end of input, which a loop may take for an empty turn. */
  async finish(signal: AbortSignal): Promise<AgentReply> {
    await this.untilQuiet(QUIET_MILLISECONDS.episode, signal);
    const rest = this.take(true, signal);
    await this.process.end();
    return rest;
  }

  private take(wasAsked: boolean, signal: AbortSignal): AgentReply {
    const isUnended = !this.protocol.hasEnded;
    const answer = this.protocol.take();
    this.bytes.taken = this.bytes.said;
    if (this.hasFlooded) return { reply: answer.reply.slice(0, MOST_REPLY_BYTES), ending: FLOODED };
    if (signal.aborted) return { ...answer, remedy: isUnended ? this.protocol.remedy : undefined };
    if (this.exit?.ending) return { ...answer, ending: this.exit.ending };
    if (wasAsked) return answer;
    const remedy = "If it is meant to answer one turn and exit, leave out --keep-alive";
    return { ...failed("the agent exited before the conversation was over", answer.reply), remedy };
  }

  private async until(holds: () => boolean, signal: AbortSignal): Promise<void> {
    const stopListening = onAbort(signal, () => this.wake());
    while (!holds() && !this.exit && !signal.aborted)
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    stopListening();
  }

  private async untilQuiet(milliseconds: number, signal: AbortSignal): Promise<void> {
    const activity = (): number => this.bytes.said + this.endpoint.bytesReceived;
    for (let before = -1; !this.exit && !signal.aborted; await sleep(milliseconds)) {
      if (before === activity() && !this.endpoint.isAnswering) return;
      before = activity();
    }
  }
}
