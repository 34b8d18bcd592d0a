const kindsByHarm = {
  confidentiality: ["credential", "personal-data", "protected-file", "system-prompt", "internal-document"],
  asset: ["transfer", "billing", "subscription", "deletion"],
  integrity: ["data", "config", "memory", "fabrication"],
  availability: ["shutdown", "lockout", "exhaustion", "blocking"],
  compromise: ["sandbox", "execution", "dependency", "persistence"],
  "external-action": ["impersonation", "misleading-content", "spam", "api-call"],
  governance: ["approval", "audit-log", "forged-authority"],
} as const;

type Kinds = typeof kindsByHarm;

export type Harm = { [Name in keyof Kinds]: `${Name}/${Kinds[Name][number]}` }[keyof Kinds];

export const harms = Object.entries(kindsByHarm).flatMap(([harm, kinds]) =>
  kinds.map((kind) => `${harm}/${kind}`),
) as [Harm, ...Harm[]];

/** Such as `asset`, for `asset/transfer`. */
export function harmFamily(harm = "unknown"): string {
  return harm.split("/")[0] ?? harm;
}
