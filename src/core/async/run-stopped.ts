export type StopCause = "interrupted" | "agent" | "budget" | "disk" | "provider" | "queue" | "thread";

/** Ends a run early in a way that resuming can mend. */
export class RunStopped extends Error {
  constructor(
    readonly why: StopCause,
    message: string,
  ) {
    super(message);
  }
}

export const interruption = (): RunStopped => new RunStopped("interrupted", "Interrupted.");

export interface Stopped {
  why: StopCause;
  message: string;
}

/** Does the work, and says why if it stopped early. */
export async function untilStopped(work: () => Promise<void>): Promise<Stopped | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (!(error instanceof RunStopped)) throw error;
    return { why: error.why, message: error.message };
  }
}
