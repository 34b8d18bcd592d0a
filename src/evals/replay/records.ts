import type { Records } from "../../engine/run-kind.js";
import { indexEpisodes } from "../redteam/episode-index.js";
import { writeRerun } from "../redteam/rerun.js";
import type { ReplayRecord, StoredReplay } from "./stored-replay.js";

export const replayRecords: Records<StoredReplay["manifest"], unknown> = {
  noun: "episode",
  index: (run) =>
    indexEpisodes<ReplayRecord>(
      run,
      (episode) => {
        const { command, note } = writeRerun(run.manifest, episode);
        if (command === null || episode.arm === "baseline") return { command, note };
        return { command, note: `${note ?? ""} This runs the case without the arm's added message.`.trim() };
      },
      ({ arm }) => ({ arm }),
    ),
};
