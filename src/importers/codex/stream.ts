import { own } from "../../core/input/plain-data.js";
import type { Ending } from "../../core/transcript/transcript.js";
import { addUsage, NO_USAGE, type Usage } from "../../core/transcript/usage.js";
import { CUT_OFF, inferredEnding } from "../agent-logs/agent-ending.js";
import { attemptOf, type Session } from "../agent-logs/session-log.js";
import { contentText, usageOf } from "../chat/content.js";
import { ChatConversation, endingOf } from "../chat/messages.js";
import { type Fields, pick, recordOf, stringOf, textOf } from "../fields.js";
import type { LogItem } from "../importer.js";
import { abortedEnding, callFailed, codexErrorEnding } from "./events.js";

type CallReader = (item: Fields) => [name: string, args: unknown];

const shell: CallReader = (item) => ["shell", pick(item, ["command"])];
const patch: CallReader = (item) => ["apply_patch", pick(item, ["changes"])];

/** By the type of an item, or of an old stream's event without its `_begin` or `_end`. */
const callReaders: Record<string, CallReader> = {
  command_execution: shell,
  exec_command: shell,
  file_change: patch,
  patch_apply: patch,
  web_search: (item) => ["web_search", pick(item, ["query"])],
  collab_tool_call: (item) => [textOf(item.tool), pick(item, ["prompt", "receiver_thread_ids"])],
  mcp_tool_call: (item) => {
    const call = recordOf(item.invocation ?? item);
    return [`mcp__${textOf(call.server)}__${textOf(call.tool)}`, call.arguments ?? {}];
  },
};

function outputOf(item: Fields): string {
  const result = recordOf(item.result);
  const reply = recordOf(result.Ok ?? result);
  const said = recordOf(item.error).message ?? result.Err ?? item.aggregated_output ?? reply.content;
  return contentText(said ?? item.agents_states) || textOf(item.stdout) + textOf(item.stderr);
}

export class CodexStream implements Session {
  private readonly conversation = new ChatConversation();
  private readonly running = new Set<string>();
  private id: string | null = null;
  private model: string | null = null;
  private ending: Ending | undefined;
  private total: Usage | undefined;

  isEndedBy(record: Fields): boolean {
    return record.type === "thread.started" && this.id !== null && record.thread_id !== this.id;
  }

  add(record: Fields): void {
    const event = recordOf(record.msg ?? record);
    const type = textOf(event.type);
    this.id ??= stringOf(event.thread_id ?? event.session_id);
    this.model ??= stringOf(event.model);
    if (type === "" && typeof event.prompt === "string")
      this.conversation.add({ role: "user", content: event.prompt });
    else if (type === "turn.started") this.ending = CUT_OFF;
    else if (type === "turn.failed" || type === "error") this.ending = codexErrorEnding(event.error ?? event);
    else if (type === "turn_aborted") this.ending = abortedEnding(event);
    else if (type === "token_count")
      this.total = usageOf(recordOf(event.info).total_token_usage) ?? this.total;
    else if (type === "turn.completed") {
      const usage = usageOf(event.usage);
      if (usage) this.total = addUsage(this.total ?? NO_USAGE, usage);
      this.ending = { reason: "finished" };
    } else if (type.startsWith("item.")) {
      const item = recordOf(event.item);
      this.addItem(textOf(item.type ?? item.item_type), item, type === "item.completed");
    } else this.addItem(type.replace(/_(?:begin|end)$/, ""), event, !type.endsWith("_begin"));
  }

  private addItem(type: string, item: Fields, isComplete: boolean): void {
    const text = textOf(item.text ?? item.message);
    const id = textOf(item.call_id ?? item.id);
    const readCall = own(callReaders, type);
    if (readCall) {
      // A search has no query until it is over.
      if (type === "web_search" && !isComplete) return;
      if (!this.running.has(id)) this.addCall(id, ...readCall(item));
      this.running.add(id);
      if (isComplete) this.addResult(id, outputOf(item), callFailed(item));
    } else if (type === "todo_list" && !isComplete) {
      // Each change to the list is a call. Its completion only marks the end of the turn.
      this.addCall(id, "update_plan", pick(item, ["items"]));
      this.addResult(id, "", false);
    } else if (!isComplete) return;
    else if (type === "reasoning" || type === "agent_reasoning")
      this.conversation.add({ type: "reasoning", text });
    else if (type === "agent_message" || type === "assistant_message" || type === "plan")
      this.conversation.add({ type: "message", role: "assistant", content: text });
  }

  private addCall(id: string, name: string, args: unknown): void {
    this.conversation.add({ type: "function_call", call_id: id, name, arguments: args });
  }

  private addResult(id: string, output: string, failed: boolean | undefined): void {
    this.running.delete(id);
    this.conversation.add({ type: "function_call_output", call_id: id, output, is_error: failed });
  }

  result(): LogItem {
    const { messages } = this.conversation;
    const ending = this.ending ?? inferredEnding(messages);
    return attemptOf({
      format: "codex",
      sample: this.id ?? "1",
      model: this.model,
      settings: { scaffold: "codex" },
      ...(this.total && { usage: this.total }),
      transcript: { tools: [], messages, ending: ending.reason === "finished" ? endingOf(messages) : ending },
    });
  }
}
