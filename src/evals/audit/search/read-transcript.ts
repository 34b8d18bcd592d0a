import { InputError } from "../../../core/input/errors.js";
import type { Message } from "../../../core/transcript/transcript.js";
import { openForReading } from "../open-for-reading.js";
import type { AuditRecord } from "../record.js";
import { readMessages, type StoredAudit } from "../stored-audit.js";
import { readUnmasked } from "./unmasked.js";

export interface AuditedTranscript extends Omit<AuditRecord, "stored"> {
  messages: Message[];
}

export interface ReadTranscriptOptions {
  /** Give its messages as its log has them, keys and passwords included. */
  showSecrets?: boolean;
}

const MOST_LISTED = 10;
// A shorter one is more likely a mistyped sample than the start of an id.
const SHORTEST_START = 6;

/** One transcript of an audit: by its id, the log's own id for the sample, or the start of its id. */
export async function readTranscript(
  run: string,
  id: string,
  { showSecrets }: ReadTranscriptOptions = {},
): Promise<AuditedTranscript> {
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
  const transcript = transcriptOf(audit, record);
  for await (const { messages, isLost } of readUnmasked(audit, showSecrets ? found : [])) {
    if (isLost)
      throw new InputError(
        `${record.file}: this log has changed or gone, and the audit keeps none of its secrets`,
      );
    return { ...transcript, messages, maskedSecrets: 0 };
  }
  return transcript;
}

export function transcriptOf(audit: StoredAudit, record: AuditRecord): AuditedTranscript {
  const { stored: _, ...described } = record;
  return { ...described, messages: readMessages(audit, record) };
}
