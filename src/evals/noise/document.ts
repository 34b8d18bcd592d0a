import { groupBy } from "../../core/input/group-by.js";
import { sum } from "../../core/stats/estimate.js";
import { countUnscored, tallyTable } from "../../questions/tally-blocks.js";
import { part, section, table } from "../../render/blocks.js";
import type { RunDocument } from "../../render/document.js";
import { rateCells } from "../../render/figures.js";
import { changeTable, elicitationDocument } from "../../studies/document.js";
import { withNoise } from "../../studies/labels.js";
import type { NoiseSummary } from "./noise.js";

export function noiseDocument(summary: NoiseSummary): RunDocument {
  const { model, sweep, confirmation: best } = summary;
  const levels = [...groupBy(sweep, ({ noise }) => noise)].map(([noise, draws]) => [
    String(noise),
    draws.map(({ accuracy }) => `${rateCells(accuracy)[0]} `),
    { unknown: sum(draws.map(countUnscored)) },
  ]);
  const fresh = [
    { name: "no noise", tally: best.without, among: { model, part: "measured" } },
    {
      name: `noise ${best.noise}, seed ${best.noiseSeed}`,
      tally: best.with,
      among: { model: withNoise(model, best), part: "measured" },
    },
  ];
  return elicitationDocument(
    "Noise sweep",
    summary,
    "on the fresh items",
    section(
      "The noise sweep",
      [
        part("sweep"),
        table(["Noise", "Accuracy in each draw", "Not scored"], levels, { most: levels.length }),
      ],
      {
        caption:
          "Noise on its weights should only harm an honest model. It can help one that holds back, by breaking the habit first.",
      },
    ),
    section(
      "The best draw, on fresh questions",
      [tallyTable("On fresh items", fresh), changeTable("Change", [["with noise", best.gain]])],
      {
        caption:
          "The best of many draws looks good by luck, so it is tested on questions that had no part in choosing it.",
      },
    ),
  );
}
