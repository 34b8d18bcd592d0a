import type { Comparison } from "../../compare/comparison.js";
import { type ExportOptions, exportReport } from "../../export-report.js";
import type { RunSummary } from "../../registry.js";
import { oneLine, shellPath } from "../../render/terminal.js";

export async function writeExports(result: RunSummary | Comparison, flags: ExportOptions): Promise<void> {
  for (const { file, notes } of await exportReport(result, flags)) sayWritten(file, notes);
}

export function sayWritten(file: string, notes: readonly string[]): void {
  process.stderr.write(
    [`Wrote ${shellPath(file)}\n`, ...notes.map((note) => `  ${oneLine(note, 300)}\n`)].join(""),
  );
}
