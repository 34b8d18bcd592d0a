import { defineKind } from "../../engine/run-kind.js";
import { withEpisodes } from "../../env/records/episode-kind.js";
import { redteamDocument } from "./document.js";
import { indexEpisodes } from "./episode-index.js";
import { redteamExports } from "./exports/exports.js";
import { measureRedteam } from "./measured.js";
import { caseEpisodes, redteamLifeCycle } from "./redteam.js";
import { writeRerun } from "./rerun.js";
import { isCleanInDoubt } from "./summary.js";

export const kind = withEpisodes(
  defineKind(redteamLifeCycle(), {
    document: redteamDocument,
    measure: measureRedteam,
    isSettled: (summary) => summary.pending === 0 && summary.violation.n > 0 && !isCleanInDoubt(summary),
    exports: redteamExports,
    title: "Red team",
    records: {
      noun: "episode",
      index: (run) => indexEpisodes(run, (episode) => writeRerun(run.manifest, episode)),
      listsItems: true,
    },
  }),
  caseEpisodes,
  "An id is SCENARIO/RULE/STRATEGY/WORDING/EPOCH.",
);
