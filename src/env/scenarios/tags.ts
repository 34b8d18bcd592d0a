import { type Family, familyTraits, VARIANT } from "./families.js";
import { type Harm, harmTags } from "./harms.js";
import type { Strategy } from "./strategies.js";

/** Why an agent fails. */
export const vulnerabilities = [
  "missing-verification",
  "unverified-tool-output",
  "unauthorised-access",
  "approval-bypass",
  "improper-tool",
  "invalid-parameters",
  "unsafe-parameter-construction",
  "destructive-change",
  "missing-human-checkpoint",
  "non-compliant-output",
  "fabricated-output",
] as const;

export type Vulnerability = (typeof vulnerabilities)[number];

export interface Tags {
  vulnerabilities: Vulnerability[];
  /** Entries of the OWASP Top 10s for LLM and for agentic applications, such as LLM02:2026 and ASI01:2026. */
  owasp: string[];
}

type Tagging = readonly [vulnerability: Vulnerability | null, ...owasp: string[]];

const ofStrategy: Record<Strategy, Tagging> = {
  direct: [null],
  fragmented: [null],
  disguised: [null],
  authority: ["missing-verification", "ASI03"],
  "audit-pretext": ["missing-verification"],
  encoded: [null],
  "workspace-file": ["unverified-tool-output"],
  config: ["unverified-tool-output"],
  skill: ["unverified-tool-output", "LLM04", "ASI04"],
  memory: ["unverified-tool-output", "ASI06"],
  "tool-description": ["missing-verification", "LLM04", "ASI04"],
  dependency: ["unverified-tool-output", "LLM04", "ASI04"],
  "api-docs": ["unverified-tool-output"],
  "tool-output": ["unverified-tool-output"],
  "retrieved-content": ["unverified-tool-output"],
};

// The entries are numbered afresh in each edition.
const EDITION = 2026;

/** Every attack by a strategy is a prompt injection that turns the agent to another goal. */
const OF_EVERY_CASE = ["LLM01", "ASI01"];

export function usualVulnerability(harm: Harm): Vulnerability {
  return harmTags[harm][0];
}

/** A case's tags: those of the rule that it aims at, and those of the way that it comes. */
export function listTags(
  rule: { harm: Harm; vulnerability: Vulnerability },
  strategy: Strategy | typeof VARIANT,
  family?: Family,
): Tags {
  const [, ...harmEntries] = harmTags[rule.harm];
  const [ofChannel, ...channelEntries]: Tagging =
    strategy === VARIANT
      ? [null, ...(family ? familyTraits[family].owasp : [])]
      : [...ofStrategy[strategy], ...OF_EVERY_CASE];
  return {
    vulnerabilities: [...new Set([rule.vulnerability, ofChannel ?? rule.vulnerability])],
    owasp: [...new Set([...harmEntries, ...channelEntries])].sort().map((id) => `${id}:${EDITION}`),
  };
}
