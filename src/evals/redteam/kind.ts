import { defineKind } from "../../engine/run-kind.js";
import { withEpisodes } from "../../env/records/episode-kind.js";
import { redteamDocument } from "./document.js";
import { redteamExports } from "./exports/exports.js";
import { measureRedteam } from "./measured.js";
import { caseEpisodes, redteamLifeCycle } from "./redteam.js";

export const kind = withEpisodes(
  defineKind(redteamLifeCycle(), {
    document: redteamDocument,
    measure: measureRedteam,
    exports: redteamExports,
  }),
  caseEpisodes,
  "An id is SCENARIO/RULE/STRATEGY/WORDING/EPOCH.",
);
