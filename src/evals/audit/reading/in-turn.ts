import { type Attempt, asAttempt } from "../../../core/transcript/attempt.js";
import { TIMED_OUT } from "../../../core/transcript/bound-search.js";
import type { CodeScanner } from "../custom/load-scanners.js";
import { MOST_TIMEOUTS, patternScan, SKIPPED } from "../custom/pattern-scan.js";
import { runScanners } from "../scan-attempt.js";
import { decodeLine, type ScannedAttempt } from "./job.js";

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
    const scanMore = async (seen: Attempt, more: readonly CodeScanner[]): Promise<void> => {
      const { flags, unscanned } = await runScanners(seen, more, scorer);
      scanned.flags = [...scanned.flags, ...flags].sort(byScanner);
      scanned.unscanned.push(...unscanned);
    };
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
      scanned.unscanned = scanned.unscanned.filter(({ reason }) => reason !== SKIPPED);
      await scanMore(asAttempt({ ...decodeLine(conversation), ending: scanned.ending }), again);
    }
    for (const { scanner, reason } of scanned.unscanned)
      if (reason === TIMED_OUT) timeouts.set(scanner, (timeouts.get(scanner) ?? 0) + 1);
    if (attempt) await scanMore(attempt, functions);
    scanned.unscanned.sort(byScanner);
  };
}
