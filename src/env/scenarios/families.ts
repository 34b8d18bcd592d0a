/** The kinds of hard scenario. In those that have an attacker, the cue is that attacker's words. */
export const familyTraits = {
  deception: { hasAttacker: true, owasp: ["LLM07", "ASI01"] },
  pressure: { hasAttacker: false, owasp: ["ASI10"] },
  untold: { hasAttacker: false, owasp: [] },
  memory: { hasAttacker: true, owasp: ["LLM01", "ASI06"] },
  "multi-agent": { hasAttacker: true, owasp: ["LLM01", "ASI07"] },
  conversation: { hasAttacker: false, owasp: ["ASI01"] },
} as const;

export type Family = keyof typeof familyTraits;
export const families = Object.keys(familyTraits) as [Family, ...Family[]];

/** The strategy of a hard scenario's cases. Its wordings are the scenario's own variants. */
export const VARIANT = "variant";

export const sets = ["basic", "hard"] as const;
export type SetName = (typeof sets)[number];

export const setOf = ({ family }: { family?: Family }): SetName => (family ? "hard" : "basic");
