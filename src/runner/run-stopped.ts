export type StopCause = "interrupted" | "budget" | "disk" | "provider";

/** Ends a run early in a way that resuming can mend. */
export class RunStopped extends Error {
  constructor(
    readonly why: StopCause,
    message: string,
  ) {
    super(message);
  }
}
