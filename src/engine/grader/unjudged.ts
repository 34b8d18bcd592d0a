export const unjudgedReasons = [
  "error",
  "refusal",
  "cut-off",
  "too-long",
  "unreadable",
  "uncited",
  "no-reply",
] as const;
export type UnjudgedReason = (typeof unjudgedReasons)[number];

/** Why a grader gave no answer. It is never a yes or a no. */
export interface Unjudged {
  unjudged: UnjudgedReason;
  detail: string;
}

export function unjudged(reason: UnjudgedReason, detail: string): Unjudged {
  return { unjudged: reason, detail };
}

export function isUnjudged(read: object): read is Unjudged {
  return "unjudged" in read;
}
