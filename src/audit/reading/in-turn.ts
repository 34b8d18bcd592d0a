import type { CodeScanner } from "../custom/load-scanners.js";
import { MOST_TIMEOUTS, TIMED_OUT } from "../custom/pattern-scan.js";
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

  return async ({ scanned, attempt }) => {
    for (const [name, count] of timeouts) {
      if (count < MOST_TIMEOUTS) continue;
      const isOthers = ({ scanner }: { scanner: string }): boolean => scanner !== name;
      scanned.flags = scanned.flags.filter(isOthers);
      scanned.unscanned = [...scanned.unscanned.filter(isOthers), { scanner: name, reason: TIMED_OUT }];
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
