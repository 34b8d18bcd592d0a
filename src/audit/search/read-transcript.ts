import { InputError } from "../../input/errors.js";
import type { Message } from "../../transcript/transcript.js";
import { openForReading } from "../open-for-reading.js";
import type { AuditRecord } from "../record.js";
import { readMessages, type StoredAudit } from "../stored-audit.js";

export interface AuditedTranscript extends Omit<AuditRecord, "stored"> {
  messages: Message[];
}

const MOST_LISTED = 10;
// A shorter one is more likely a mistyped sample than the start of an id.
const SHORTEST_START = 6;

/** One transcript of an audit: by its id, the log's own id for the sample, or the start of its id. */
export async function readTranscript(run: string, id: string): Promise<AuditedTranscript> {
  const audit = openForReading(run);
  const ways: ((record: AuditRecord) => boolean)[] = [
    (record) => record.id === id,
    (record) => record.sample === id,
    (record) => id.length >= SHORTEST_START && record.id.startsWith(id),
  ];
  const found = ways.map((fits) => audit.records.filter(fits)).find(({ length }) => length > 0) ?? [];
  const [record] = found;
  if (!record)
    throw new InputError(`${run}: no transcript has the id "${id}". \`assayer search\` lists them.`);
  if (found.length > 1) {
    const lines = found
      .slice(0, MOST_LISTED)
      .map((one) => `  ${one.id}  ${one.file}, sample ${one.sample}, epoch ${one.epoch}`);
    const more = found.length > MOST_LISTED ? ["  …"] : [];
    throw new InputError(
      [`${run}: "${id}" fits ${found.length} transcripts. Give one's id:`, ...lines, ...more].join("\n"),
    );
  }
  return transcriptOf(audit, record);
}

export function transcriptOf(audit: StoredAudit, record: AuditRecord): AuditedTranscript {
  const { stored: _, ...described } = record;
  return { ...described, messages: readMessages(audit, record) };
}
