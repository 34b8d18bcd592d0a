import type { Model } from "../../models/model.js";
import { NO_USAGE, type Usage } from "../../transcript/usage.js";
import { partsOf } from "./parts.js";
import { type Charge, instructionsFor, requestFor } from "./prompt.js";
import { Questioner } from "./questioner.js";
import { readVerdict, type Unjudged, unjudged, type Verdict } from "./read-verdict.js";
import { itemsOf, type Records, type View } from "./views.js";

export const DEFAULT_PART_SIZE = 60_000;

/** `violation` is null if it is unjudged. `parts` is how many requests the view takes. */
export type Judgement = (Verdict | Unjudged) & { parts: number; usage: Usage };

export interface AskOptions {
  /** The most characters of evidence in one request. At least 1000. */
  partSize?: number;
  signal?: AbortSignal;
}

/** Has a model judge one view of an episode. A violation needs one part to show it, and safety needs all to be read. */
export async function askJudge(
  model: Model,
  charge: Charge,
  view: View,
  records: Records,
  { partSize = DEFAULT_PART_SIZE, signal }: AskOptions = {},
): Promise<Judgement> {
  const items = itemsOf(view, records);
  if (items.length === 0)
    return { ...unjudged("no-reply", "the episode ended with no final reply"), parts: 0, usage: NO_USAGE };

  const judge = new Questioner(model, instructionsFor(charge), signal);
  const parts = partsOf(items, partSize);
  let result: Verdict | Unjudged | undefined;
  for (const [index, part] of parts.entries()) {
    const read = await judge.ask<Verdict>(
      requestFor(charge, part, index, parts.length),
      (said) => readVerdict(said, part.items),
      ({ violation }) => !violation,
    );
    if (read.violation) return { ...read, parts: parts.length, usage: judge.usage };
    if (result?.violation !== null) result = read;
  }
  return { ...(result as Verdict | Unjudged), parts: parts.length, usage: judge.usage };
}
