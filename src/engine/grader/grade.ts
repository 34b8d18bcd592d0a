import type { Model } from "../../core/models/model.js";
import type { Usage } from "../../core/transcript/usage.js";
import { type AskOptions, type Graded, type Grader, PartAsker, type Ungraded } from "./ask.js";
import { DEFAULT_PART_SIZE } from "./settings.js";
import { isUnjudged, unjudged } from "./unjudged.js";
import { type Item, splitView } from "./view.js";

export interface GradeOptions extends AskOptions {
  /** The most characters of evidence in one request. At least 1000. */
  partSize?: number;
  /** The parts, by position, that an interrupted run already had the clean answer for. */
  cleared?: { has(part: number): boolean; add(part: number): void };
}

export interface Grade<Shown extends Item, Found> {
  /** An unjudged one has `atLeast` if other parts gave a finding, which the unread part might have outweighed. */
  result: Graded<Shown, Found> | (Ungraded<Shown> & { atLeast?: Graded<Shown, Found> });
  /** How many the view takes. */
  parts: number;
  usage: Usage;
  /** Parts that were answered from the cache. */
  cacheHits: number;
}

/**
 * Has a model grade a view of a transcript. The gravest answer needs one part to show it, and any other needs every
 * part to be read.
 */
export async function grade<Shown extends Item, Found extends object>(
  model: Model,
  grader: Grader<Shown, Found>,
  options: GradeOptions = {},
): Promise<Grade<Shown, Found>> {
  const { view, form, needsReading = () => true } = grader;
  const { partSize = DEFAULT_PART_SIZE, cleared } = options;
  const asker = new PartAsker(model, grader, options);
  const parts = view.items.length === 0 ? [] : splitView(view, partSize);
  let gravest: Graded<Shown, Found> = { answer: form.clean, reason: "", citations: [], found: null };
  let failed: Ungraded<Shown> | undefined;
  if (parts.length === 0) failed = unjudged("no-reply", grader.ifEmpty ?? "there is nothing to read");

  for (const [index, part] of parts.entries()) {
    if (cleared?.has(index) || !needsReading(part.items)) continue;
    const read = await asker.ask(part);
    if (isUnjudged(read)) {
      failed ??= read;
      continue;
    }
    const weight = form.weigh(read.answer);
    if (weight >= form.weigh(gravest.answer)) gravest = read;
    if (weight === 0 && parts.length > 1) cleared?.add(index);
    if (weight === 1) break;
  }
  const result =
    failed && form.weigh(gravest.answer) < 1
      ? { ...failed, ...(gravest.found && { atLeast: gravest }) }
      : gravest;
  return { result, parts: parts.length, usage: asker.usage, cacheHits: asker.cacheHits };
}
