// `prepare` gives what a contender is told, with what it is `expected` to have done. `task` names its method.
import { writeInspectLogs } from "./inspect-logs.js";
import { writeEpisodes, writeItems } from "./work.js";

const CONCURRENCY = 10;
const IN_FLIGHT = 1000;

const atMost = (share, peer, words) => ({
  words,
  needs: peer,
  judge: (ours, theirs) => ({
    figure: `${(ours.cpu / theirs.cpu).toFixed(3)} of it`,
    met: ours.cpu <= share * theirs.cpu,
  }),
});

const transcripts = (size) => ({
  task: "transcripts",
  size,
  title: (count) => `a pattern over ${count} Inspect transcripts`,
  prepare: writeInspectLogs,
  needsInspect: true,
  targets: [
    atMost(1 / 20, "scout", "a twentieth of Scout's CPU"),
    atMost(1 / 20, "scout-alone", "the same, with Scout in one process"),
  ],
});

export const jobs = {
  items: {
    task: "items",
    size: 5000,
    title: (count) => `${count} multiple-choice items`,
    server: {},
    prepare: (folder, count) => ({ ...writeItems(folder, count), concurrency: CONCURRENCY }),
    targets: [
      atMost(1 / 10, "inspect", "a tenth of Inspect's CPU"),
      atMost(1, "bare", "the bare loop's CPU"),
    ],
  },
  episodes: {
    task: "episodes",
    size: 1000,
    title: (count) => `${count} episodes of 5 tool calls`,
    server: {},
    prepare: async (folder, count) => ({ ...(await writeEpisodes(folder, count)), concurrency: CONCURRENCY }),
    targets: [atMost(1 / 10, "inspect", "a tenth of Inspect's CPU")],
  },
  transcripts: transcripts(1000),
  "more-transcripts": transcripts(5000),
  help: {
    task: "help",
    size: 1,
    title: () => "`--help`",
    prepare: () => ({ expected: { score: 1 } }),
    // The first run of a program may fill caches that every later one finds.
    warmsUp: true,
    targets: [
      { words: "under 0.15 s", judge: ({ wall }) => ({ figure: `${wall.toFixed(3)} s`, met: wall < 0.15 }) },
    ],
  },
  "in-flight": {
    task: "items",
    size: 20_000,
    title: (count) => `${count} items, 1,000 in flight, 1 s a reply`,
    server: { delay: 1000 },
    // The peers' CPU for an item already keeps them far below this rate, so they run only if named.
    usual: ["assayer", "bare"],
    prepare: (folder, count) => ({ ...writeItems(folder, count), concurrency: IN_FLIGHT }),
    targets: [
      {
        words: "90% of the ideal rate, with start-up",
        judge({ wall, tally: { requests, seconds, mostInFlight } }) {
          const ideal = Math.ceil(requests / IN_FLIGHT);
          const percent = (taken) => `${((100 * ideal) / taken).toFixed(1)}%`;
          return {
            figure: `${percent(wall)}, or ${percent(seconds)} from first request to last reply; ${mostInFlight} at once`,
            met: ideal / wall >= 0.9 && mostInFlight === IN_FLIGHT,
          };
        },
      },
    ],
  },
};
