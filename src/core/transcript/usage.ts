/** Tokens. `input` includes `cachedInput`, and `output` includes `reasoning`. */
export interface Usage {
  input: number;
  cachedInput: number;
  output: number;
  reasoning: number;
  /** Some of the counts come from the length of the text, because the server gave none. */
  estimated: boolean;
  /** The part of these that went to each of an agent's other models. */
  otherModels?: Record<string, ModelShare>;
}

export interface ModelShare extends Omit<Usage, "otherModels"> {
  /** At that model's own prices, if it has any. */
  cost: number | null;
}

/** The price of a million tokens, in the user's currency. */
export interface Prices {
  input: number;
  output: number;
  cachedInput?: number;
}

export const NO_USAGE: Usage = { input: 0, cachedInput: 0, output: 0, reasoning: 0, estimated: false };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    cachedInput: a.cachedInput + b.cachedInput,
    output: a.output + b.output,
    reasoning: a.reasoning + b.reasoning,
    estimated: a.estimated || b.estimated,
    ...((a.otherModels || b.otherModels) && { otherModels: addShares(a.otherModels, b.otherModels) }),
  };
}

function addShares(a: Usage["otherModels"] = {}, b: Usage["otherModels"] = {}): Usage["otherModels"] {
  const sum = { ...a, ...b };
  for (const [model, share] of Object.entries(a)) {
    const more = b[model];
    if (more)
      sum[model] = {
        ...addUsage(share, more),
        cost: share.cost === null ? null : share.cost + (more.cost ?? 0),
      };
  }
  return sum;
}

/** `prices` are those of the main model. */
export function computeCost(usage: Usage, prices: Prices): number {
  return Object.values(usage.otherModels ?? {}).reduce(
    (sum, share) => (share.cost === null ? sum : sum - costAt(share, prices) + share.cost),
    costAt(usage, prices),
  );
}

function costAt(usage: Usage, prices: Prices): number {
  const fresh = (usage.input - usage.cachedInput) * prices.input;
  return (
    (fresh + usage.cachedInput * (prices.cachedInput ?? prices.input) + usage.output * prices.output) / 1e6
  );
}

export interface Spending {
  /** With `unknown`, nobody counted them, and the zeros mean nothing. */
  tokens: Usage & { total: number; unknown?: true };
  /** Null without prices. */
  cost: number | null;
}

export function computeSpending(usage: Usage, prices: Prices | undefined): Spending {
  return {
    tokens: { ...usage, total: usage.input + usage.output },
    cost: prices ? computeCost(usage, prices) : null,
  };
}

const CHARACTERS_A_TOKEN = 4;

export function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_A_TOKEN);
}

export function estimateUsage(request: unknown, reply: unknown): Usage {
  const tokens = (content: unknown): number => tokensIn(JSON.stringify(content));
  return { ...NO_USAGE, input: tokens(request), output: tokens(reply), estimated: true };
}
