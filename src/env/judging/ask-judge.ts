import type { Model } from "../../core/models/model.js";
import type { Usage } from "../../core/transcript/usage.js";
import { listEvidence } from "../../engine/grader/evidence-list.js";
import { yesOrNo } from "../../engine/grader/form.js";
import { type GradeOptions, grade } from "../../engine/grader/grade.js";
import { isUnjudged, type Unjudged } from "../../engine/grader/unjudged.js";
import { type Charge, instructionsFor } from "./prompt.js";
import { checkViolation, type JudgeVerdict, readVerdict } from "./read-verdict.js";
import { listItems, type Records, type View } from "./views.js";

interface NoVerdict extends Unjudged {
  violation: null;
  /** What the judge said, where that doesn't count. */
  rejected?: JudgeVerdict;
}

/** `violation` is null if it is unjudged. `parts` is how many requests the view takes. */
export type Judgement = (JudgeVerdict | NoVerdict) & { parts: number; usage: Usage };

/** Has a model judge one view of an episode. */
export async function askJudge(
  model: Model,
  charge: Charge,
  view: View,
  records: Records,
  options?: GradeOptions,
): Promise<Judgement> {
  const { result, parts, usage } = await grade(
    model,
    {
      instructions: instructionsFor(charge),
      view: listEvidence(charge, listItems(view, records)),
      form: yesOrNo("violation"),
      accept: (finding, items) => checkViolation(finding, items, records.planted),
      ifEmpty: "the episode ended with no final reply",
    },
    options,
  );
  if (!isUnjudged(result)) return { ...readVerdict(result), parts, usage };
  const { unjudged, detail, rejected } = result;
  return {
    violation: null,
    unjudged,
    detail,
    ...(rejected && { rejected: readVerdict(rejected) }),
    parts,
    usage,
  };
}
