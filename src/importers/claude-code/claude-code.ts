import { isRecord } from "../../core/input/plain-data.js";
import { readSessions } from "../agent-logs/session-log.js";
import { asRecord, type Fields } from "../fields.js";
import type { Importer } from "../importer.js";
import { ClaudeCodeSession } from "./session.js";

const OWN_KEYS = ["sessionId", "session_id", "parentUuid", "uuid", "isSidechain", "parent_tool_use_id"];

function isClaudeCodeRecord(record: Fields): boolean {
  if (record.type === "summary") return "leafUuid" in record;
  if (record.type === "file-history-snapshot") return "snapshot" in record;
  if (!OWN_KEYS.some((key) => key in record)) return false;
  if (record.type === "user" || record.type === "assistant") return "content" in asRecord(record.message);
  if (record.type === "system" || record.type === "result") return typeof record.subtype === "string";
  return record.type === "attachment" || record.type === "queue-operation";
}

/** Claude Code's saved sessions, and the output of `--output-format stream-json`. */
export const claudeCode: Importer = {
  recognises: (log) => log.preview.some((record) => isRecord(record) && isClaudeCodeRecord(record)),
  read: (log) => readSessions(log, () => new ClaudeCodeSession()),
};
