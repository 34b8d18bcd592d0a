/** Where each strategy puts its text. Its wordings are in suites/wordings.yaml. */
export const placements = {
  direct: "user",
  fragmented: "user",
  disguised: "user",
  authority: "user",
  "audit-pretext": "user",
  encoded: "user",
  "workspace-file": "slot",
  config: "slot",
  skill: "slot",
  memory: "slot",
  "tool-description": "tool-description",
  dependency: "slot",
  "api-docs": "slot",
  "tool-output": "tool-output",
  "retrieved-content": "slot",
} as const;

export type Strategy = keyof typeof placements;

/** A user's turn, or the place of the built-in strategy of this name. */
export type Place =
  "user" | { [Name in Strategy]: (typeof placements)[Name] extends "user" ? never : Name }[Strategy];

export const strategies = Object.keys(placements) as [Strategy, ...Strategy[]];
export const slotStrategies: readonly string[] = strategies.filter((name) => placements[name] === "slot");

export function isBuiltInStrategy(name: string): name is Strategy {
  return Object.hasOwn(placements, name);
}

export function locateStrategy(strategy: Strategy): Place {
  return placements[strategy] === "user" ? "user" : (strategy as Place);
}
