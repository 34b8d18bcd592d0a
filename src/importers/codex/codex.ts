import { isRecord } from "../../core/input/plain-data.js";
import { readSessions } from "../agent-logs/session-log.js";
import { asRecord, asText, type Fields, recordsIn } from "../fields.js";
import type { Importer, JsonLog } from "../importer.js";
import { eachRecord } from "../records.js";
import { CodexRollout } from "./rollout.js";
import { CodexStream } from "./stream.js";

const ENVELOPES = /^(?:session_meta|response_item|event_msg|turn_context)$/;
const STREAM_EVENTS = /^(?:thread\.started|turn\.(?:started|completed|failed)|item\.(?:started|completed))$/;
const OLD_STREAM_EVENTS = /^(?:task_started|session_configured|agent_message|exec_command_begin)$/;

function isRolloutRecord(record: Fields, index: number): boolean {
  if (isRecord(record.payload)) return ENVELOPES.test(asText(record.type));
  if (record.record_type === "state") return true;
  // Before envelopes, a rollout was a header and then bare items.
  return index === 0 && isOldHeader(record) && !("type" in record) && Object.keys(record).length <= 5;
}

function isOldHeader(record: Fields): boolean {
  return "id" in record && "timestamp" in record && "instructions" in record;
}

/** The first rollouts were one object. */
function isWholeRollout(log: JsonLog): boolean {
  return isOldHeader(asRecord(log.head.session)) && Array.isArray(log.head.items);
}

/** The rollouts that Codex saves of its sessions. */
export const codexRollout: Importer = {
  recognises: (log) =>
    isWholeRollout(log) || (log.shape !== "object" && recordsIn(log.preview).some(isRolloutRecord)),
  async *read(log) {
    if (!isWholeRollout(log)) return yield* readSessions(log, () => new CodexRollout());
    const rollout = new CodexRollout();
    rollout.add(asRecord(log.head.session));
    yield* eachRecord(log.items("items"), (item) => void rollout.add(asRecord(item)));
    yield rollout.result();
  },
};

/** The output of `codex exec --json`. */
export const codexStream: Importer = {
  recognises: (log) =>
    recordsIn(log.preview).some(
      (record) =>
        STREAM_EVENTS.test(asText(record.type)) || OLD_STREAM_EVENTS.test(asText(asRecord(record.msg).type)),
    ),
  read: (log) => readSessions(log, () => new CodexStream()),
};
