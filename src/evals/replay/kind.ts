import { defineKind } from "../../engine/run-kind.js";
import { withEpisodes } from "../../env/records/episode-kind.js";
import { measureReplay } from "./measured.js";
import { replayLifeCycle } from "./replay.js";
import { armEpisodes } from "./run-arm.js";

export const kind = withEpisodes(
  defineKind(replayLifeCycle, {
    measure: measureReplay,
  }),
  armEpisodes,
  "An id is SCENARIO/RULE/STRATEGY/WORDING/ARM/EPOCH.",
);
