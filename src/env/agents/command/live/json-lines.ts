import { isRecord, jsonIn } from "../../../../core/input/plain-data.js";
import type { AgentTurn } from "../../own/agent.js";
import { type AgentReply, failed } from "../../own/launcher.js";
import type { Protocol } from "./protocol.js";

/** Each turn is a line of JSON, and so is its answer. Any other line is a log. */
export class JsonLines implements Protocol {
  readonly isReady = true;
  readonly isUnproven = false;
  readonly remedy = 'With --keep-alive json, answer each line with one line {"reply": TEXT}, and flush it';
  private unfinished = "";
  private readonly answers: AgentReply[] = [];
  private isDue = false;

  constructor(readonly line: string) {}

  hear(output: string): string {
    let log = "";
    const lines = output.split("\n");
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const answer = jsonIn(line);
      if (!isRecord(answer) || !("reply" in answer)) log += `${line}\n`;
      else if (typeof answer.reply === "string") this.answers.push({ reply: answer.reply });
      else this.answers.push(failed('the agent must give its "reply" as text'));
    }
    return log;
  }

  begin(turn: AgentTurn): string {
    this.isDue = true;
    return `${JSON.stringify({ message: turn.messages.at(-1)?.content, ...turn })}\n`;
  }

  get hasEnded(): boolean {
    return this.answers.length > 0;
  }

  take(): AgentReply {
    const answers = this.answers.splice(0);
    const reply = answers.map((answer) => answer.reply).join("\n\n");
    const isSurplus = answers.length > Number(this.isDue);
    this.isDue = false;
    if (isSurplus) return failed('the agent wrote more than one {"reply": TEXT} for a turn', reply);
    return { reply, ending: answers[0]?.ending };
  }
}
