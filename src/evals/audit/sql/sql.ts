import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { z } from "zod";
import { InputError } from "../../../core/input/errors.js";
import { parseOptions } from "../../../core/input/validate.js";
import { ExportFile } from "../../../core/store/export-file.js";
import { sqlSettings } from "../reading-settings.js";
import { type Transcripts, withTranscripts } from "../with-transcripts.js";
import type { QueryResult } from "./run-query.js";

export interface SqlOptions extends z.input<typeof sqlSettings> {
  /** The most rows to give back. All of them by default, or none if they go to a file. */
  maxRows?: number;
}

export interface SqlResult extends QueryResult {
  run: string;
  files: string[];
  /** What the run holds and the tables lack, such as damaged lines. */
  notes?: string[];
}

/** Runs a DuckDB query over a run's `transcripts`, `messages`, `calls` and `findings`. */
export async function sql(run: string, query: string, options: SqlOptions = {}): Promise<SqlResult> {
  const { timeout } = parseOptions(sqlSettings, options);
  return withTranscripts(run, {}, (audit) => queryTranscripts(audit, query, { ...options, timeout }));
}

async function queryTranscripts(
  audit: Transcripts,
  query: string,
  { timeout, ...options }: SqlOptions & { timeout: number },
): Promise<SqlResult> {
  const [csv, parquet] = [options.csv, options.parquet].map((path) =>
    path === undefined ? undefined : new ExportFile(path, audit.records, options.force),
  );
  if (csv && csv.path === parquet?.path)
    throw new InputError(`${options.csv}: --csv and --parquet need a file each`);
  const files = [csv, parquet].filter((file) => file !== undefined);
  const maxRows = options.maxRows ?? (files.length > 0 ? 0 : Number.POSITIVE_INFINITY);
  // DuckDB is large, so nothing else loads it.
  const { runQuery } = await import("./run-query.js");
  const scratch = mkdtempSync(join(tmpdir(), "assayer-sql-"));
  try {
    const result = await runQuery(audit, query, { csv, parquet, maxRows, scratch, timeout });
    for (const file of files) file.finish();
    const { folder: run, notes } = audit;
    return { run, ...result, files: files.map(({ path }) => path), ...(notes.length > 0 && { notes }) };
  } finally {
    for (const file of files) file.discard();
    rmSync(scratch, { recursive: true, force: true });
  }
}
