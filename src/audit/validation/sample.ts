import { InputError } from "../../input/errors.js";
import { seededRandom, shuffled } from "../../stats/random.js";
import { csvLine } from "../../store/csv.js";
import { ExportFile } from "../../store/export-file.js";
import { bodyOf, speakerOf } from "../message-text.js";
import { openForReading, requireScanner } from "../open-for-reading.js";
import type { AuditRecord } from "../record.js";
import { readMessages, type StoredAudit } from "../stored-audit.js";
import { isFlagged } from "../summary/record-facts.js";
import { storeDraw } from "./draws.js";

export interface SampleOptions {
  scanner: string;
  /** The sheet to write. */
  out: string;
  /** 100 by default. */
  size?: number;
  seed?: number;
  /** Replace the sheet if it exists. */
  force?: boolean;
}

export interface Sample {
  run: string;
  file: string;
  scanner: string;
  seed: number;
  size: number;
  flagged: { drawn: number; of: number };
  unflagged: { drawn: number; of: number };
  /** Transcripts that could not be drawn, because the scanner gave no answer for them. */
  unscanned: number;
}

// Excel holds 32,767 characters in a cell.
const CELL = /[\s\S]{1,32000}(?<![\ud800-\udbff])/g;

/** Draws flagged and unflagged transcripts in equal numbers, and writes a sheet that doesn't say which is which. */
export async function sample(run: string, options: SampleOptions): Promise<Sample> {
  const { size = 100, seed = 0 } = options;
  if (!Number.isInteger(size) || size < 2)
    throw new InputError(`--size: expected a whole number of at least 2, found ${size}`);
  if (!Number.isInteger(seed)) throw new InputError(`--seed: expected a whole number, found ${seed}`);
  const audit = openForReading(run);
  const scanner = requireScanner(audit, options.scanner, "--scanner");
  const where = (flag: boolean | null): AuditRecord[] =>
    audit.records.filter((record) => isFlagged(record, scanner.name) === flag);
  const [flagged, unflagged, unscanned] = [where(true), where(false), where(null)];
  if (flagged.length + unflagged.length === 0)
    throw new InputError(`${run}: ${scanner.name} scanned no transcript, so there is nothing to draw`);

  // Where one side is short of its half, the other makes up the size.
  const fromFlagged = Math.min(flagged.length, Math.max(Math.floor(size / 2), size - unflagged.length));
  const fromUnflagged = Math.min(unflagged.length, size - fromFlagged);
  const chances = {
    flagged: fromFlagged / (flagged.length || 1),
    unflagged: fromUnflagged / (unflagged.length || 1),
  };
  // With the size among its labels, two samples that differ at all are independent.
  const random = seededRandom("sample", scanner.name, seed, size);
  const drawn = shuffled(
    [
      ...shuffled(flagged, random)
        .slice(0, fromFlagged)
        .map((record) => ({ record, chance: chances.flagged })),
      ...shuffled(unflagged, random)
        .slice(0, fromUnflagged)
        .map((record) => ({ record, chance: chances.unflagged })),
    ],
    random,
  );

  const sheet = new ExportFile(options.out, audit.records, options.force);
  try {
    writeSheet(
      sheet,
      audit,
      scanner,
      drawn.map(({ record }) => record),
    );
    await storeDraw(audit, {
      scanner: scanner.name,
      seed,
      rows: drawn.map(({ record, chance }) => ({ id: record.id, chance })),
      chances,
      flagged: flagged.map(({ id }) => id),
      unscanned: unscanned.map(({ id }) => id),
    });
    sheet.finish();
  } finally {
    sheet.discard();
  }
  return {
    run: audit.folder,
    file: sheet.path,
    scanner: scanner.name,
    seed,
    size: drawn.length,
    flagged: { drawn: fromFlagged, of: flagged.length },
    unflagged: { drawn: fromUnflagged, of: unflagged.length },
    unscanned: unscanned.length,
  };
}

function writeSheet(
  sheet: ExportFile,
  audit: StoredAudit,
  { name, question }: StoredAudit["scanners"][number],
  records: readonly AuditRecord[],
): void {
  const cellsOf = (record: AuditRecord): string[] =>
    transcriptText(audit, record).toWellFormed().match(CELL) ?? [];
  const width = records.reduce((most, record) => Math.max(most, cellsOf(record).length), 1);
  const parts = Array.from({ length: width }, (_, part) =>
    part === 0 ? "transcript" : `transcript_${part + 1}`,
  );
  sheet.append(csvLine(["id", "file", "sample", "epoch", "scanner", "question", "label", "rater", ...parts]));
  for (const record of records) {
    const cells = cellsOf(record);
    const { id, file, sample, epoch } = record;
    sheet.append(
      csvLine([
        id,
        file,
        sample,
        epoch,
        name,
        question,
        null,
        null,
        ...parts.map((_, part) => cells[part] ?? null),
      ]),
    );
  }
}

/** With the ending and the score, which some questions turn on. */
function transcriptText(audit: StoredAudit, record: AuditRecord): string {
  const { reason, detail } = record.ending;
  return [
    ...readMessages(audit, record).map((message) => `[${speakerOf(message)}]\n${bodyOf(message)}`),
    `[ending: ${reason}${detail ? `, ${detail}` : ""}${record.score === null ? "" : `; score: ${record.score}`}]`,
  ].join("\n\n");
}
