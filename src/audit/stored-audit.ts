import { closeSync, openSync, readSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { readJsonLines } from "../store/json-lines.js";
import { readManifest } from "../store/run-folder.js";
import type { Message } from "../transcript/transcript.js";
import type { AuditRecord } from "./record.js";

export const KIND = "audit";
export const FILES = { records: "transcripts.jsonl", conversations: "conversations.jsonl" } as const;

const manifestSchema = z.object({ scanners: z.array(z.object({ name: z.string(), question: z.string() })) });

export interface StoredAudit {
  /** Absolute. */
  folder: string;
  scanners: { name: string; question: string }[];
  /** The transcripts that count, in the order read: of a retried sample, only the latest. */
  records: AuditRecord[];
}

export function openAudit(folder: string): StoredAudit {
  const { scanners } = readManifest(folder, KIND, manifestSchema);
  const records = [...readJsonLines(join(folder, FILES.records))].map(({ value }) => value as AuditRecord);
  return { folder: resolve(folder), scanners, records };
}

export function readMessages({ folder }: StoredAudit, { stored: [offset, length] }: AuditRecord): Message[] {
  const file = openSync(join(folder, FILES.conversations), "r");
  try {
    const line = Buffer.allocUnsafe(length);
    readSync(file, line, 0, length, offset);
    return JSON.parse(line.toString()).messages;
  } finally {
    closeSync(file);
  }
}
