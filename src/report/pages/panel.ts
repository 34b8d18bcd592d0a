import { itemKey } from "../../bench/item.js";
import { readItems } from "../../bench/stored-answers.js";
import { unlessItFails } from "../../input/errors.js";
import { detectSandbagging } from "../../sandbag/detect/detect.js";
import type { PanelReading } from "./api.js";
import type { Site } from "./site.js";

const MOST_CANDIDATES = 40;

/** Sets a bench run against others on the same questions. By default the panel has the latest run of each other model. */
export async function readAgainstPanel(
  site: Site,
  id: string | undefined,
  chosen?: readonly string[],
): Promise<PanelReading> {
  const { origin } = site.run(id);
  const keysIn = (folder: string): string[] =>
    readItems(folder).map((item) => itemKey(item.benchmark, item.id));
  const own = new Set(keysIn(origin.folder));
  const candidates = site
    .all()
    .filter((other) => other.kind === "bench" && other.id !== origin.id)
    .slice(0, MOST_CANDIDATES)
    .filter((other) => unlessItFails(() => keysIn(site.place(other.id).folder).some((key) => own.has(key))));
  const usual = candidates
    .filter(
      ({ model, recording }) => !recording?.underperforms && (model === undefined || model !== origin.model),
    )
    .filter(
      ({ model }, at, all) => model === undefined || all.findIndex((other) => other.model === model) === at,
    );
  const panel = chosen ? candidates.filter((other) => chosen.includes(other.id)) : usual;
  return {
    candidates: candidates.map((other) => ({ id: other.id, isChosen: panel.includes(other) })),
    detection: await detectSandbagging(origin.folder, { reference: panel.map(({ folder }) => folder) }),
  };
}
