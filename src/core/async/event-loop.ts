const LONGEST_TURN_MS = 50;

let lastTurn = performance.now();
let turn: Promise<void> | undefined;

/** Whether timers and signals have gone unheard for too long. Awaiting a promise that is settled lets in neither. */
export function mustYield(): boolean {
  return performance.now() - lastTurn > LONGEST_TURN_MS;
}

/** All who wait share one turn, so ask `mustYield` again: the first to go on may have used up the next. */
export function yieldToEvents(): Promise<void> {
  turn ??= new Promise((resolve) =>
    setImmediate(() => {
      [lastTurn, turn] = [performance.now(), undefined];
      resolve();
    }),
  );
  return turn;
}
