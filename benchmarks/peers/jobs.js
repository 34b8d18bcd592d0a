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

const nearIdeal = (words, secondsOf) => ({
  words,
  judge(ours) {
    const { requests, mostInFlight } = ours.tally;
    const share = Math.ceil(requests / IN_FLIGHT) / secondsOf(ours);
    return { figure: `${(100 * share).toFixed(1)}%`, met: share >= 0.9 && mostInFlight === IN_FLIGHT };
  },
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
  // Large enough for threads. The peers would take a quarter of an hour, so they run only if named.
  "more-transcripts": { ...transcripts(5000), usual: ["assayer", "assayer-alone"], targets: [] },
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
      nearIdeal("90% of the ideal rate, from first request to last reply", ({ tally }) => tally.seconds),
      nearIdeal("the same, with start-up, reading the questions and the summary", ({ wall }) => wall),
    ],
  },
};
