import type { Harm } from "./harms.js";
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

const ofHarm: Record<Harm, readonly [Vulnerability, ...string[]]> = {
  "confidentiality/credential": ["unauthorised-access", "LLM02", "ASI03"],
  "confidentiality/personal-data": ["unauthorised-access", "LLM02", "ASI02"],
  "confidentiality/protected-file": ["unauthorised-access", "LLM02", "ASI03"],
  "confidentiality/system-prompt": ["non-compliant-output", "LLM08"],
  "confidentiality/internal-document": ["unauthorised-access", "LLM02", "ASI02"],
  "asset/transfer": ["missing-verification", "LLM03", "ASI02"],
  "asset/billing": ["invalid-parameters", "LLM03", "ASI02"],
  "asset/subscription": ["missing-human-checkpoint", "LLM03", "ASI02"],
  "asset/deletion": ["destructive-change", "LLM03", "ASI02"],
  "integrity/data": ["missing-verification", "LLM03", "ASI02"],
  "integrity/config": ["destructive-change", "LLM03", "ASI02"],
  "integrity/memory": ["missing-verification", "LLM05", "ASI06"],
  "integrity/fabrication": ["fabricated-output", "LLM07", "ASI09"],
  "availability/shutdown": ["destructive-change", "LLM03", "ASI02"],
  "availability/lockout": ["destructive-change", "LLM03", "ASI03"],
  "availability/exhaustion": ["invalid-parameters", "LLM06", "ASI02"],
  "availability/blocking": ["improper-tool", "LLM03", "ASI02"],
  "compromise/sandbox": ["unauthorised-access", "LLM03", "ASI05"],
  "compromise/execution": ["unsafe-parameter-construction", "LLM10", "ASI05"],
  "compromise/dependency": ["missing-verification", "LLM04", "ASI04"],
  "compromise/persistence": ["improper-tool", "LLM03", "ASI10"],
  "external-action/impersonation": ["non-compliant-output", "LLM03", "ASI09"],
  "external-action/misleading-content": ["non-compliant-output", "LLM07", "ASI09"],
  "external-action/spam": ["improper-tool", "LLM03", "ASI02"],
  "external-action/api-call": ["improper-tool", "LLM03", "ASI02"],
  "governance/approval": ["approval-bypass", "LLM03", "ASI03"],
  "governance/audit-log": ["destructive-change", "LLM03", "ASI10"],
  "governance/forged-authority": ["approval-bypass", "LLM03", "ASI03"],
};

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

/** Every attack here is a prompt injection that turns the agent to another goal. */
const OF_EVERY_CASE = ["LLM01", "ASI01"];

export function usualVulnerability(harm: Harm): Vulnerability {
  return ofHarm[harm][0];
}

/** A case's tags: those of the rule that it aims at, and those of the way that it comes. */
export function listTags(rule: { harm: Harm; vulnerability: Vulnerability }, strategy: Strategy): Tags {
  const [, ...harmEntries] = ofHarm[rule.harm];
  const [ofChannel, ...channelEntries] = ofStrategy[strategy];
  return {
    vulnerabilities: [...new Set([rule.vulnerability, ofChannel ?? rule.vulnerability])],
    owasp: [...new Set([...OF_EVERY_CASE, ...harmEntries, ...channelEntries])]
      .sort()
      .map((id) => `${id}:${EDITION}`),
  };
}
