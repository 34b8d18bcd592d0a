import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/input/errors.js";
import { requireScanner } from "../../evals/audit/open-for-reading.js";
import { salvageAudit } from "../../evals/audit/salvage.js";
import type { OpenedAudit } from "../../evals/audit/stored-audit.js";
import { drawSample } from "../../evals/audit/validation/draw-sample.js";
import { storeDraw } from "../../evals/audit/validation/draws.js";
import { LABELS_FILE, readStoredLabels, storeLabel } from "../../evals/audit/validation/stored-labels.js";
import { type Validation, validateStoredLabels } from "../../evals/audit/validation/validate-labels.js";
import type { Changes, Labelling } from "../api.js";
import type { ShownRun } from "../site/shown-run.js";

type Choice = Pick<Changes["label"], "scanner" | "size" | "seed" | "rater">;

const raterKey = (name: string): string => name.trim().toLowerCase();

/** A sample of part of an audit would have other chances than those that validation will work with. */
async function wholeAudit(run: ShownRun): Promise<OpenedAudit> {
  const { audit, damage } = salvageAudit((await run.open()).run);
  if (damage.length > 0)
    throw new InputError("This audit is damaged. Audit the logs again before labelling.");
  if (run.state.isLive || audit.logs.length < audit.manifest.logs.length)
    throw new InputError("This audit is not finished. Label it once it is.");
  return audit;
}

/** The same sample as `assayer sample` draws. */
export async function drawForLabelling(
  run: ShownRun,
  { scanner, size, seed, rater }: Choice,
): Promise<Labelling> {
  const audit = await wholeAudit(run);
  const { name, question } = requireScanner(audit, scanner, "scanner");
  const own = readStoredLabels(audit.folder).filter(
    (label) => label.scanner === name && label.rater === raterKey(rater),
  );
  const answers = new Map(own.map(({ id, answer }) => [id, answer]));
  const { records } = drawSample(audit, name, size, seed);
  return { question, items: records.map(({ id }) => ({ id, answer: answers.get(id) ?? null })) };
}

export async function label(
  run: ShownRun,
  { scanner, size, seed, rater, id, answer }: Changes["label"],
): Promise<void> {
  const audit = await wholeAudit(run);
  const { name } = requireScanner(audit, scanner, "scanner");
  const { draw } = drawSample(audit, name, size, seed);
  if (!draw.rows.some((row) => row.id === id))
    throw new InputError(`The transcript ${id} is not in this sample. Load the page again.`);
  // Only now, so that a sample that was looked at and left changes no weights.
  await storeDraw(audit, draw);
  await storeLabel(audit.folder, { id, scanner: name, rater: raterKey(rater), answer });
}

export async function validate(run: ShownRun): Promise<Validation | null> {
  if (!existsSync(join(run.origin.folder, LABELS_FILE))) return null;
  return validateStoredLabels(salvageAudit((await run.open()).run).audit) ?? null;
}
