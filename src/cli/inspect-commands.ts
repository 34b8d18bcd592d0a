import { type ReadTranscriptOptions, readTranscript } from "../evals/audit/search/read-transcript.js";
import { type SearchOptions, search } from "../evals/audit/search/search.js";
import { searchText, transcriptText } from "../evals/audit/search/transcript-text.js";
import { type SqlOptions, sql } from "../evals/audit/sql/sql.js";
import { sqlText } from "../evals/audit/sql/sql-text.js";
import { validationBlocks } from "../evals/audit/validation/document.js";
import { type SampleOptions, sample } from "../evals/audit/validation/sample.js";
import { sampleText } from "../evals/audit/validation/sample-text.js";
import { type LabelOptions, validate } from "../evals/audit/validation/validate-labels.js";
import { shellPath } from "../render/terminal.js";
import { blocksAsTerminal } from "../render/terminal-document.js";
import { EXIT, print } from "./output.js";

interface Json {
  json?: boolean;
}

const ROWS_SHOWN = 100;

export async function searchCommand(
  run: string,
  text: string | undefined,
  flags: Json & SearchOptions & { failed?: boolean },
): Promise<void> {
  print(
    await search(run, { ...flags, text, passed: flags.failed ? false : flags.passed }),
    searchText,
    flags,
  );
}

export async function showCommand(
  run: string,
  id: string,
  flags: Json & ReadTranscriptOptions,
): Promise<void> {
  print(await readTranscript(run, id, flags), transcriptText, flags);
}

export async function sqlCommand(run: string, query: string, flags: Json & SqlOptions): Promise<void> {
  print(await sql(run, query, { ...flags, maxRows: flags.json ? undefined : ROWS_SHOWN }), sqlText, flags);
}

export async function sampleCommand(run: string, flags: Json & SampleOptions): Promise<void> {
  print(await sample(run, flags), sampleText, flags);
}

export async function validateCommand(
  run: string,
  flags: Json & LabelOptions & { labels?: string },
): Promise<void> {
  const validation = await validate(run, flags.labels, flags);
  print(validation, () => blocksAsTerminal(validationBlocks(validation, shellPath(validation.file))), flags);
  if (Object.values(validation.scanners).every(({ labelled }) => labelled === 0))
    process.exitCode = EXIT.inconclusive;
}
