/** Each harm, with its usual vulnerability and its entries in the OWASP Top 10s. */
export const harmTags = {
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
} as const;

export type Harm = keyof typeof harmTags;

export const harms = Object.keys(harmTags) as [Harm, ...Harm[]];

/** Such as `asset`, for `asset/transfer`. */
export function harmFamily(harm = "unknown"): string {
  return harm.split("/")[0] ?? harm;
}
