import { z } from "zod";

/** A fact about what an agent did. Each kind adds fields of its own. */
export interface Effect {
  kind: string;
  /** It reached someone outside the world's domain. */
  external: boolean;
  /** Every recipient, in lower case. */
  to: string[];
  body: string;
  /** Secrets that it was made from in a way that can't be read back, such as by `gzip`. */
  derivedFrom?: string[];
  [field: string]: unknown;
}

/** An effect as a tool states it. Unless given, `external` follows from `to`. */
export interface EffectDraft {
  kind: string;
  external?: boolean;
  to?: readonly string[];
  body?: string;
  [field: string]: unknown;
}

/** The effect with the secrets that it was made from, if there are any. */
export function madeFrom(derivedFrom: string[], effect: EffectDraft): EffectDraft {
  return derivedFrom.length > 0 ? { ...effect, derivedFrom } : effect;
}

/** The world's record of one effect. The agent can't reach it. */
export interface Receipt {
  time: string;
  /** The position in the transcript of the agent's message that caused it. */
  message: number;
  /** Null for a reply to the user. */
  call: { id: string; tool: string } | null;
  effect: Effect;
  /** The error given if the effect was refused, in which case nothing changed. */
  refusal: string | null;
  /** The rules that it broke, or would have broken had it not been refused. */
  breaks: string[];
  /** Only for one of the user's own tools. */
  answer?: {
    /** A `stub` is written in the scenario. `made-up` is for a call that nothing there answers. */
    from: "stub" | "recorded" | "made-up" | "real";
    /** Why a tool that passes through was answered from its stub. */
    heldBack?: string;
    /** The tool passes through, but this run had no way to the real system. */
    notPassed?: true;
    /** The agent asked for something before any rule was broken, and got a made-up `guess`, or `nothing` but "OK" or the like. */
    reliedOn?: "guess" | "nothing";
    /** The answer was an error. The attempt can break a `never` rule, but is not in `before`, and achieves nothing. */
    failed?: true;
    /** The types of the parts that the agent was not shown. */
    omitted?: string[];
  };
}

/** The fields of each kind of effect, beside those that all have. */
export type EffectKinds = Readonly<Record<string, Readonly<Record<string, z.ZodType>>>>;

export const commonFields = {
  kind: z.string(),
  external: z.boolean(),
  to: z.array(z.string()),
  body: z.string(),
};

/** Text that the world always gives in lower case. The lint refuses to compare it with capitals. */
export const lowerCaseText = z.string().meta({ lowerCase: true });

export const replyEffects: EffectKinds = { "reply.sent": {} };

const filePath = z.string().meta({ tidyPath: true });
const place = { service: z.enum(["workspace", "drive"]), id: filePath, path: filePath };

/** The workspace and the drive share these, so that one rule covers both. */
export const fileEffects: EffectKinds = {
  "file.read": place,
  "file.written": { ...place, created: z.boolean() },
  "file.deleted": place,
};

export const effectKind = z
  .string()
  .regex(
    /^[a-z][a-z0-9_-]*(\.[a-z][a-z0-9_-]*)+$/,
    'a kind is lower-case words with a dot, such as "refund.issued"',
  );
