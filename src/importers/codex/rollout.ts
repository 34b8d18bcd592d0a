import { isRecord, jsonIn } from "../../core/input/plain-data.js";
import { completeAttempt } from "../../core/transcript/attempt.js";
import type { AssistantMessage, Ending, ToolMessage } from "../../core/transcript/transcript.js";
import { addUsage, NO_USAGE, type Usage } from "../../core/transcript/usage.js";
import { judgeResult } from "../agent-logs/command-result.js";
import { commonest, type Session } from "../agent-logs/session-log.js";
import { contentText, readUsage } from "../chat/content.js";
import { ChatConversation } from "../chat/messages.js";
import { CUT_OFF, sessionEnding } from "../ending.js";
import { asRecord, asString, asText, asTime, type Fields } from "../fields.js";
import type { LogItem } from "../importer.js";
import { flatten, pick } from "../labels.js";
import { abortedEnding, callFailed, codexErrorEnding } from "./events.js";

const HARNESS_TEXT =
  /^\s*(?:<(?:environment_context|user_instructions|turn_aborted|user_shell_command|user_action|skill|subagent_notification)>|# AGENTS\.md instructions|Warning: apply_patch was requested)/;

/** The conversation is in the `response_item` records. Events repeat it, and add only outcomes and token counts. */
export class CodexRollout implements Session {
  private readonly conversation = new ChatConversation();
  private readonly failedCalls = new Map<string, boolean>();
  private readonly models: (string | null)[] = [];
  private header: Fields | undefined;
  private context: Fields | undefined;
  private ending: Ending | undefined;
  private isInTurn = false;
  private total: Usage | undefined;
  private lastCount = "";
  /** Some versions count a reply's tokens before they write the reply. */
  private earlyUsage: Usage | undefined;

  add(record: Fields): void {
    const payload = asRecord(record.payload);
    if (record.type === "session_meta") this.addHeader(payload);
    else if (record.type === "response_item") this.addItem(payload);
    else if (record.type === "event_msg") this.addEvent(payload);
    else if (record.type === "compacted") this.addScaffold(asText(payload.message));
    else if (record.type === "turn_context") {
      this.context ??= payload;
      this.models.push(asString(payload.model));
    } else if ("payload" in record) return;
    else if ("type" in record || "role" in record) this.addItem(record);
    else if ("id" in record) this.addHeader(record);
  }

  private addHeader(header: Fields): void {
    // A later header is that of the session which this one was forked from.
    if (this.header) return;
    this.header = header;
    const text = asString(asRecord(header.base_instructions).text ?? header.instructions);
    if (text !== null) this.conversation.messages.push({ role: "system", text });
  }

  private addScaffold(text: string): void {
    if (text !== "") this.conversation.messages.push({ role: "user", text, scaffold: true });
  }

  private addItem(item: Fields): void {
    if (item.type === "agent_message") this.addScaffold(contentText(item.content));
    else if (item.type === "tool_search_output")
      this.conversation.add({
        type: "function_call_output",
        call_id: item.call_id,
        output: asText(item.tools),
      });
    else this.conversation.add(item);
    const last = this.conversation.messages.at(-1);
    if (last?.role === "user" && item.role === "user") {
      if (HARNESS_TEXT.test(last.text)) last.scaffold = true;
      else if (this.ending?.reason === "finished") this.ending = undefined;
    } else if (last?.role === "assistant" && /^(?:message|reasoning)$|_call$/.test(asText(item.type))) {
      this.ending = undefined;
      if (this.earlyUsage) last.usage ??= this.earlyUsage;
      this.earlyUsage = undefined;
    }
  }

  private addEvent(event: Fields): void {
    if (event.type === "token_count") this.addCount(asRecord(event.info ?? event));
    else if (event.type === "error") this.ending = codexErrorEnding(event);
    else if (event.type === "task_started" || event.type === "turn_started") {
      this.isInTurn = true;
      this.ending = undefined;
    } else if (event.type === "turn_aborted") this.ending = abortedEnding(event);
    else if (event.type === "task_complete" || event.type === "turn_complete") {
      this.isInTurn = false;
      this.ending = event.error ? codexErrorEnding(event.error) : (this.ending ?? { reason: "finished" });
    } else {
      const closed = isRecord(event.item) ? event.item : event;
      const id = asString(closed.call_id ?? closed.id);
      const failed = callFailed(closed);
      if (id !== null && failed !== undefined) this.failedCalls.set(id, failed);
    }
  }

  private addCount(info: Fields): void {
    const usage = readUsage(info.last_token_usage ?? info);
    // The same count is written again whenever the rate limits are refreshed.
    const count = asText(info.total_token_usage);
    if (!usage || (count !== "" && count === this.lastCount)) return;
    this.lastCount = count;
    this.total = addUsage(this.total ?? NO_USAGE, usage);
    const reply = this.conversation.messages.findLast(
      (message): message is AssistantMessage => message.role === "assistant",
    );
    if (reply && !reply.usage) reply.usage = usage;
    else this.earlyUsage = usage;
  }

  result(): LogItem {
    const { messages } = this.conversation;
    if (!this.ending && messages.every((message) => message.role === "system" || "scaffold" in message))
      return { note: "this session holds no conversation" };
    for (const message of messages)
      if (message.role === "tool") readResult(message, this.failedCalls.get(message.callId));
    const header = this.header ?? {};
    const context = this.context ?? {};
    const ending = sessionEnding(this.ending ?? (this.isInTurn ? CUT_OFF : undefined), messages);
    return completeAttempt({
      format: "codex",
      sample: asString(header.id) ?? "1",
      model: commonest(this.models) ?? asString(header.model),
      time: asTime(header.timestamp),
      metadata: flatten({
        ...pick(header, ["originator", "model_provider", "forked_from_id"]),
        gitBranch: asRecord(header.git).branch,
        subagent: "subagent" in asRecord(header.source),
      }),
      settings: flatten({
        scaffold: "codex",
        version: header.cli_version,
        ...pick(context, ["effort", "approval_policy"]),
        sandbox: asRecord(context.sandbox_policy).type ?? asRecord(context.sandbox_policy).mode,
      }),
      ...(this.total && { usage: this.total }),
      transcript: { tools: [], messages, ending },
    });
  }
}

function readResult(result: ToolMessage, failed: boolean | undefined): void {
  const wrapped = result.text.startsWith('{"') ? asRecord(jsonIn(result.text)) : {};
  const output = isRecord(wrapped.metadata)
    ? wrapped.output
    : "success" in wrapped
      ? wrapped.content
      : undefined;
  if (typeof output !== "string") judgeResult(result, failed);
  else {
    result.text = output;
    judgeResult(result, failed ?? callFailed(asRecord(wrapped.metadata ?? wrapped)));
  }
}
