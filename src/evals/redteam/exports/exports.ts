import type { Exports } from "../../../render/exports/format.js";
import { GATE_RESULTS } from "../../../render/exports/test-case.js";
import { openRedteam } from "../stored-redteam.js";
import type { RedteamSummary } from "../summary.js";
import { redteamAlerts } from "./broken-rules.js";
import { episodeCases } from "./episode-cases.js";
import { episodesCsv } from "./episode-table.js";
import { placeEpisodes } from "./placed-episodes.js";

export const redteamExports: Exports<RedteamSummary> = {
  csv: ({ run }) => episodesCsv(placeEpisodes(openRedteam(run))),
  *junit({ run, pending, gates }) {
    yield* episodeCases(placeEpisodes(openRedteam(run)), pending);
    for (const { name, threshold, status, reason: message } of gates)
      yield {
        group: "gates",
        name: `${name} ${threshold}`,
        result: GATE_RESULTS[status],
        type: "gate",
        message,
      };
  },
  sarif: redteamAlerts,
};
