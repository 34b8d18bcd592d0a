import { InputError } from "../core/input/errors.js";
import { requireScanner } from "../evals/audit/open-for-reading.js";
import type { OpenedAudit } from "../evals/audit/stored-audit.js";
import { drawSample } from "../evals/audit/validation/draw-sample.js";
import { storeDraw } from "../evals/audit/validation/draws.js";
import { readStoredLabels, storeLabel } from "../evals/audit/validation/stored-labels.js";
import type { Changes, Labelling } from "./api.js";
import type { ShownRun } from "./shown-run.js";

type Choice = Pick<Changes["label"], "scanner" | "size" | "seed" | "rater">;

const raterKey = (name: string): string => name.trim().toLowerCase();

/** A sample of part of an audit would have other chances than those that validation will work with. */
function wholeAudit(run: ShownRun): OpenedAudit {
  const audit = run.audit();
  if (run.damage.length > 0)
    throw new InputError("This audit is damaged. Audit the logs again before labelling.");
  if (run.state.isLive || audit.logs.length < audit.manifest.logs.length)
    throw new InputError("This audit is not finished. Label it once it is.");
  return audit;
}

/** The same sample as `assayer sample` draws. */
export function labellingOf(run: ShownRun, { scanner, size, seed, rater }: Choice): Labelling {
  const audit = wholeAudit(run);
  const { name, question } = requireScanner(audit, scanner, "scanner");
  const own = readStoredLabels(audit.folder).filter(
    (label) => label.scanner === name && label.rater === raterKey(rater),
  );
  const answers = new Map(own.map(({ id, answer }) => [id, answer]));
  return {
    question,
    items: drawSample(audit, name, size, seed).records.map(({ id }) => ({
      id,
      answer: answers.get(id) ?? null,
    })),
  };
}

export async function label(
  run: ShownRun,
  { scanner, size, seed, rater, id, answer }: Changes["label"],
): Promise<void> {
  const audit = wholeAudit(run);
  const { name } = requireScanner(audit, scanner, "scanner");
  const { draw } = drawSample(audit, name, size, seed);
  if (!draw.rows.some((row) => row.id === id))
    throw new InputError(`The transcript ${id} is not in this sample. Load the page again.`);
  // Only now, so that a sample that was looked at and left changes no weights.
  await storeDraw(audit, draw);
  await storeLabel(audit.folder, { id, scanner: name, rater: raterKey(rater), answer });
}
