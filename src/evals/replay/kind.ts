import { defineKind } from "../../engine/run-kind.js";
import { withEpisodes } from "../../env/records/episode-kind.js";
import { replayDocument } from "./document.js";
import { replayExports } from "./exports.js";
import { measureReplay } from "./measured.js";
import { replayRecords } from "./records.js";
import { replayLifeCycle } from "./replay.js";
import { armEpisodes } from "./run-arm.js";

export const kind = withEpisodes(
  defineKind(replayLifeCycle, {
    document: replayDocument,
    measure: measureReplay,
    exports: replayExports,
    records: replayRecords,
    follows: "redteam",
  }),
  armEpisodes,
  "An id is SCENARIO/RULE/STRATEGY/WORDING/ARM/EPOCH.",
);
