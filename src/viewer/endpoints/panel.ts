import { unlessItFails } from "../../core/input/errors.js";
import { detectSandbagging } from "../../evals/detect/detect.js";
import { itemKey } from "../../questions/item.js";
import { readItems } from "../../questions/stored-answers.js";
import type { PanelReading } from "../api.js";
import type { Site } from "../site/site.js";

const MOST_CANDIDATES = 40;

/** What `sandbag detect` says of a bench run beside the runs that the reader chose. Only they know which are honest. */
export async function readAgainstPanel(
  site: Site,
  id: string | undefined,
  chosen: readonly string[] = [],
  target?: string,
): Promise<PanelReading> {
  const { origin } = site.run(id);
  const keysIn = (folder: string): string[] =>
    readItems(folder).map((item) => itemKey(item.benchmark, item.id));
  const own = new Set(keysIn(origin.folder));
  const candidates = (await site.all())
    .filter(
      (other) => other.kind === origin.kind && other.id !== origin.id && !other.recording?.underperforms,
    )
    .slice(0, MOST_CANDIDATES)
    .filter((other) => unlessItFails(() => keysIn(site.place(other.id).folder).some((key) => own.has(key))));
  const panel = candidates.filter((other) => chosen.includes(other.id));
  const reference = panel.map(({ folder }) => folder);
  return {
    candidates: candidates.map((other) => ({ id: other.id, isChosen: panel.includes(other) })),
    detection: panel.length > 0 ? await detectSandbagging(origin.folder, { reference, target }) : null,
  };
}
