import { number } from "../terminal.js";

export interface TestCase {
  group: string;
  name: string;
  /** A failure is known to be bad. An error is unknown. What is skipped was no test of anything. */
  result: "passed" | "failure" | "error" | "skipped";
  /** The product's own word for it, such as `violated`. */
  type: string;
  message?: string;
  detail?: string[];
}

export const GATE_RESULTS = { passed: "passed", failed: "failure", inconclusive: "error" } as const;

/** One each, so that the errors count all that is unknown. */
export function* pendingCases(count: number): Generator<TestCase> {
  const message = `One of ${number(count)} with no readable record. \`assayer resume\` finishes the run.`;
  for (let n = 1; n <= count; n++)
    yield { group: "pending", name: `pending ${n}`, result: "error", type: "pending", message };
}
