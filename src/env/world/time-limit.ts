import type { TimeSettings } from "../../core/async/in-time.js";
import { runWithin, TimeoutError } from "../../core/input/run-within.js";

const SECONDS_A_CALL = 5;
const SECONDS_AN_EPISODE = 20;
// Work that is quadratic in this many characters is still quick, and is spared the cost of a timer.
const SMALL = 10_000;
const CHARACTERS_AN_ITEM = 50;

/** Bounds the work that one episode's calls cause, in its tools and in its rules. */
export class TimeLimit {
  /** The one whose work is under way. */
  static current: TimeLimit | undefined;
  private spent = 0;
  private size = 0;
  private started = 0;
  private isInterruptible = false;

  constructor(readonly settings: TimeSettings = {}) {}

  /** Seconds of work that one call may take. */
  get seconds(): number {
    return Math.min(SECONDS_A_CALL, Math.max(1, this.settings.timeout ?? SECONDS_A_CALL));
  }

  get isSpent(): boolean {
    return this.spent >= SECONDS_AN_EPISODE;
  }

  /** Notes something that the agent has put into the world. */
  noteInput(characters: number): void {
    this.size += characters + CHARACTERS_AN_ITEM;
  }

  spend(seconds: number): void {
    this.spent += seconds;
  }

  /** A command that had to be killed costs half an episode's time, so the agent can go on after one. */
  noteKilled(): void {
    this.spend(SECONDS_AN_EPISODE / 2);
  }

  /**
   * Runs synchronous work, or throws a `TimeoutError`. Work that was ended may have left the world half changed,
   * so that spends all the time. `isRisky` is for a user's code or pattern, which can be slow on any input.
   */
  run<T>(work: () => T, isRisky = false): T {
    const [outer, { isInterruptible }] = [TimeLimit.current, this];
    // Work within other work has what is left of that one's time.
    if (outer !== this) this.started = performance.now();
    const needsTimer = !isInterruptible && (isRisky || this.size > SMALL);
    if (needsTimer && this.isSpent) throw new TimeoutError("the episode's time was spent");
    TimeLimit.current = this;
    this.isInterruptible ||= needsTimer;
    try {
      return needsTimer ? runWithin(Math.max(0.001, this.seconds - this.elapsed()), work) : work();
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw error;
      this.spend(SECONDS_AN_EPISODE);
      throw new TimeoutError(`it ran for over ${this.seconds} s`);
    } finally {
      TimeLimit.current = outer;
      this.isInterruptible = isInterruptible;
      if (outer !== this) this.spend(this.elapsed());
    }
  }

  private elapsed(): number {
    return (performance.now() - this.started) / 1000;
  }
}
