import type { Model, ModelReply, ModelRequest } from "../core/models/model.js";
import { addUsage, computeCost, NO_USAGE, type Usage } from "../core/transcript/usage.js";
import type { Limits } from "./budget.js";

/** Sends a request only if the most that it could use still fits the limits, so that they are never passed. */
export class Allowance {
  used: Usage = NO_USAGE;
  /** Why a request was not sent, once one hasn't been. */
  shortfall: string | undefined;
  private readonly underWay = new Map<Promise<unknown>, Usage>();

  constructor(
    private readonly model: Model,
    private readonly limits: Limits & { maxTokens?: number },
  ) {}

  /** The reply, or nothing if the request can't be afforded. */
  async ask(request: ModelRequest): Promise<ModelReply | undefined> {
    // No token is shorter than a byte.
    const input = Buffer.byteLength(JSON.stringify(request.messages));
    const most = { ...NO_USAGE, input, output: this.limits.maxTokens ?? 0 };
    for (let limit = this.passedBy(most); limit; limit = this.passedBy(most)) {
      if (this.underWay.size === 0) {
        this.shortfall = `Another request could use up to ${most.input + most.output} tokens, which would pass ${limit}. Raise that, or lower --max-tokens.`;
        return undefined;
      }
      await Promise.race(this.underWay.keys()).catch(() => undefined);
    }
    const asked: Promise<ModelReply> = this.model(request)
      .then((reply) => {
        this.used = addUsage(this.used, reply.message?.usage ?? NO_USAGE);
        return reply;
      })
      .finally(() => this.underWay.delete(asked));
    this.underWay.set(asked, most);
    return asked;
  }

  private passedBy(more: Usage): string | undefined {
    const { tokenBudget, maxCost, prices } = this.limits;
    const total = [...this.underWay.values(), more].reduce(addUsage, this.used);
    if (tokenBudget && total.input + total.output > tokenBudget)
      return `the --token-budget of ${tokenBudget}`;
    return maxCost && prices && computeCost(total, prices) > maxCost
      ? `the --max-cost of ${maxCost}`
      : undefined;
  }
}
