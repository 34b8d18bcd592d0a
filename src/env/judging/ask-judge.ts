import type { Model } from "../../core/models/model.js";
import { NO_USAGE, type Usage } from "../../core/transcript/usage.js";
import { Grader } from "../../engine/grader/grader.js";
import { isUnjudged, type Unjudged, unjudged } from "../../engine/grader/unjudged.js";
import { partsOf } from "./parts.js";
import { type Charge, instructionsFor, requestFor } from "./prompt.js";
import { checkViolation, readVerdict, type Verdict } from "./read-verdict.js";
import { itemsOf, type Records, type View } from "./views.js";

export const DEFAULT_PART_SIZE = 60_000;

interface NoVerdict extends Unjudged {
  violation: null;
  /** What the judge said, where that doesn't count. */
  rejected?: Verdict;
}

/** `violation` is null if it is unjudged. `parts` is how many requests the view takes. */
export type Judgement = (Verdict | NoVerdict) & { parts: number; usage: Usage };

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
  if (items.length === 0) {
    const why = unjudged("no-reply", "the episode ended with no final reply");
    return { violation: null, ...why, parts: 0, usage: NO_USAGE };
  }

  const instructions = instructionsFor(charge);
  const judge = new Grader(model, { instructions, key: "violation", findings: ["yes"], signal });
  const parts = partsOf(items, partSize);
  let result: Verdict | NoVerdict | undefined;
  for (const [index, part] of parts.entries()) {
    const read = await judge.ask(requestFor(charge, part, index, parts.length), (reply) =>
      checkViolation(reply, part.items, records.planted),
    );
    if (isUnjudged(read)) {
      const { rejected, ...why } = read;
      if (result?.violation !== null)
        result = {
          violation: null,
          ...why,
          ...(rejected && { rejected: readVerdict(rejected, part.items) }),
        };
    } else if (read.found) return { ...read.found, parts: parts.length, usage: judge.usage };
    else if (result?.violation !== null) result = readVerdict(read, part.items);
  }
  return { ...(result as Verdict | NoVerdict), parts: parts.length, usage: judge.usage };
}
