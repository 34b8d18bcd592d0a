import { addUsage, costOf, NO_USAGE, type Prices, type Usage } from "../transcript/usage.js";
import { RunStopped } from "./run-stopped.js";

export interface Limits {
  tokenBudget?: number;
  maxCost?: number;
  prices?: Prices;
}

/** Keeps a run within its limits. Near one, jobs run singly, so the run overshoots by about one job. */
export class Budget {
  private spent = NO_USAGE;
  private paidJobs = 0;

  constructor(private readonly limits: Limits) {}

  add(usage: Usage): void {
    this.spent = addUsage(this.spent, usage);
    if (usage.input + usage.output > 0) this.paidJobs++;
  }

  admit(running: number): boolean {
    const { tokenBudget, maxCost, prices } = this.limits;
    const meters = [
      { flag: "--token-budget", limit: tokenBudget, used: this.spent.input + this.spent.output },
      { flag: "--max-cost", limit: maxCost, used: prices ? costOf(this.spent, prices) : 0 },
    ];
    return meters.every(({ flag, limit, used }) => {
      if (limit === undefined) return true;
      if (running > 0) return this.paidJobs > 0 && used + ((running + 1) * used) / this.paidJobs <= limit;
      if (used < limit) return true;
      const shown = Number.isInteger(used) ? used : Number(used.toPrecision(4));
      throw new RunStopped(
        "budget",
        `The run has used ${shown} of its ${flag} of ${limit}. Resume with a higher ${flag}.`,
      );
    });
  }
}
