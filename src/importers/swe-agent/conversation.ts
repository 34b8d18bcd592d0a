import { type CallPart, callsIn, type Message } from "../../core/transcript/transcript.js";
import { commandResult } from "../agent-logs/command-result.js";
import { ChatConversation } from "../chat/messages.js";
import type { Fields } from "../fields.js";

/** The commands of SWE-agent's own interface. Anything else goes to the shell. */
const OWN_COMMAND =
  /^(?:open|goto|scroll_up|scroll_down|create|edit|insert|search_dir|search_file|find_file|str_replace_editor|submit)(?=\s|$)/;

/** A conversation in which commands may be written in the text, and their output may come back as the user's. */
export class SweConversation {
  private readonly chat = new ChatConversation();
  private unanswered: CallPart[] = [];
  private textCalls = 0;

  get messages(): Message[] {
    return this.chat.messages;
  }

  get awaitsResult(): boolean {
    return this.unanswered.length > 0;
  }

  /** `commands` count only where the reply has no tool calls. */
  addReply(items: readonly Fields[], commands: readonly string[] = []): void {
    const start = this.messages.length;
    for (const item of items) this.chat.add(item);
    const reply = this.messages.at(-1);
    if (reply?.role !== "assistant" || this.messages.length === start) return;
    if (callsIn(reply).length === 0)
      for (const command of commands) {
        const name = OWN_COMMAND.exec(command)?.[0] ?? "bash";
        const id = `text-${++this.textCalls}`;
        reply.parts.push({ type: "call", id, name, arguments: JSON.stringify({ command }), inText: true });
      }
    this.unanswered = callsIn(reply);
  }

  addResult(text: string, outcome: { id?: unknown; failed?: boolean; errorType?: string } = {}): void {
    const index = this.unanswered.findIndex((call) => call.id === outcome.id);
    const [call] = this.unanswered.splice(Math.max(index, 0), 1);
    const { failed, errorType } = outcome;
    if (call) this.messages.push({ ...commandResult(call, text, failed), ...(errorType && { errorType }) });
    else this.addPrompt(text, true);
  }

  addPrompt(text: string, scaffold: boolean): void {
    if (text !== "") this.messages.push({ role: "user", text, ...(scaffold && { scaffold }) });
  }

  get hasReplied(): boolean {
    return this.messages.some((message) => message.role === "assistant");
  }
}
