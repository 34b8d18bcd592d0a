import { type Spent, spendingFacts } from "./footer.js";
import { inert } from "./terminal.js";

export function spendingLines(spent: Spent): string[] {
  return spendingFacts(spent).map(({ name, value }) => `${name.padEnd(10)}${inert(value)}`);
}
