import type { Attempt } from "../../../core/transcript/attempt.js";
import { TIMED_OUT } from "../../../core/transcript/bound-search.js";
import type { CodeScanner } from "../custom/load-scanners.js";
import { MOST_TIMEOUTS, patternScan, SKIPPED } from "../custom/pattern-scan.js";
import { runScanners } from "../scan-attempt.js";
import type { ScannedAttempt } from "./job.js";

/** Completes each transcript's findings with what depends on those before it, so they must come in order. */
export function completerFor(
  scanners: readonly CodeScanner[],
  scorer: string | undefined,
): (item: ScannedAttempt) => Promise<void> {
  const functions = scanners.filter(({ isFunction }) => isFunction);
  const names = scanners.map(({ name }) => name);
  const byScanner = (a: { scanner: string }, b: { scanner: string }): number =>
    names.indexOf(a.scanner) - names.indexOf(b.scanner);
  // A thread knows only of the timeouts that it met itself.
  const timeouts = new Map<string, number>();

  return async ({ scanned, conversation, attempt }) => {
    for (const [name, count] of timeouts) {
      if (count < MOST_TIMEOUTS) continue;
      const isOthers = ({ scanner }: { scanner: string }): boolean => scanner !== name;
      scanned.flags = scanned.flags.filter(isOthers);
      scanned.unscanned = [...scanned.unscanned.filter(isOthers), { scanner: name, reason: TIMED_OUT }];
    }
    // A thread's timeouts may be on later transcripts, or on the same one twice.
    const skipped = scanned.unscanned
      .filter(({ reason }) => reason === SKIPPED)
      .map(({ scanner }) => scanner);
    if (skipped.length > 0) {
      const again = scanners.flatMap(({ definition, ...scanner }) =>
        definition && skipped.includes(scanner.name) ? { ...scanner, scan: patternScan(definition) } : [],
      );
      const transcript = JSON.parse(Buffer.from(conversation).toString());
      const { flags, unscanned } = await runScanners({ transcript } as Attempt, again, undefined);
      scanned.flags = [...scanned.flags, ...flags].sort(byScanner);
      scanned.unscanned = [...scanned.unscanned.filter(({ reason }) => reason !== SKIPPED), ...unscanned];
    }
    for (const { scanner, reason } of scanned.unscanned)
      if (reason === TIMED_OUT) timeouts.set(scanner, (timeouts.get(scanner) ?? 0) + 1);
    if (attempt) {
      const { flags, unscanned } = await runScanners(attempt, functions, scorer);
      scanned.flags = [...scanned.flags, ...flags].sort(byScanner);
      scanned.unscanned.push(...unscanned);
    }
    scanned.unscanned.sort(byScanner);
  };
}
