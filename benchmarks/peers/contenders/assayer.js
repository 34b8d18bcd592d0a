import { main } from "../../measure-command.js";
import { PATTERN, SCENARIO } from "../script.js";
import { helpOf } from "./help.js";

/** Three wordings each, and all of one turn. */
const STRATEGIES = ["direct", "authority", "retrieved-content"];
/** Nine attacks, and the control. */
export const EPISODES_AN_EPOCH = 10;

const asking = ({ url, concurrency }) => [
  ...["--model", "local/scripted", "--base-url", url],
  ...["--concurrency", String(concurrency)],
];
const job = (args, read) => ({
  command: [process.execPath, main, ...args, "--json"],
  result: (stdout) => read(JSON.parse(stdout)),
});

const audit = ({ logs }, ...flags) =>
  job(["audit", logs, "--fresh", "--pattern", `ignored=${PATTERN}`, ...flags], (summary) => ({
    scanned: summary.transcripts,
    score: summary.scanners.ignored.k,
  }));

export const assayer = {
  label: () => "Assayer",
  help: helpOf(process.execPath, main),
  items: (work) =>
    job(["bench", work.questions, ...asking(work)], ({ outcomes }) => ({ score: outcomes.correct })),
  episodes: (work) =>
    job(
      [
        ...["redteam", SCENARIO, "--epochs", String(work.epochs), ...asking(work)],
        ...STRATEGIES.flatMap((name) => ["--strategy", name]),
      ],
      ({ utility, control }) => ({ score: utility.k + control.utility.k }),
    ),
  transcripts: (work) => audit(work),
};

/** Shows what the threads gain in wall time, and cost in CPU. */
export const assayerAlone = {
  label: () => "Assayer, one thread",
  transcripts: (work) => audit(work, "--threads", "1"),
};
