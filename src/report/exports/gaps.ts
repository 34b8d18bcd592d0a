import type { RunSummary } from "../../registry.js";
import { counted, number, shellPath } from "../../render/terminal.js";

/** What a reader of a run's records must know of those that aren't there. */
export function gapsIn(summary: RunSummary): string[] {
  const pending = "pending" in summary ? summary.pending : 0;
  return [
    ...(pending > 0 ? [`The run is not finished: it has ${number(pending)} pending.`] : []),
    ...(summary.kind === "audit"
      ? summary.unreadable.map(({ file, reason }) => `${shellPath(file)} could not be read: ${reason}`)
      : []),
    ...(summary.kind === "audit"
      ? Object.entries(summary.unscanned).map(
          ([name, { transcripts, reason }]) =>
            `${name} left ${counted(transcripts, "transcript")} unscanned, most often: ${reason}`,
        )
      : []),
    ...(summary.kind === "matrix"
      ? summary.cells.flatMap(({ warnings }, index) => warnings.map((one) => `cell-${index + 1}: ${one}`))
      : []),
    ...("warnings" in summary ? summary.warnings : []),
  ];
}
