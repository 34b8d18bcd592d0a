/** Tokens. `input` includes `cachedInput`, and `output` includes `reasoning`. */
export interface Usage {
  input: number;
  cachedInput: number;
  output: number;
  reasoning: number;
  /** Some of the counts come from the length of the text, because the server gave none. */
  estimated: boolean;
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
  };
}

export function computeCost(usage: Usage, prices: Prices): number {
  const fresh = (usage.input - usage.cachedInput) * prices.input;
  return (
    (fresh + usage.cachedInput * (prices.cachedInput ?? prices.input) + usage.output * prices.output) / 1e6
  );
}

export interface Spending {
  tokens: Usage & { total: number };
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
