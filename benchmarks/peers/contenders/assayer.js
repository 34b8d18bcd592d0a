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
  transcripts: ({ logs }) =>
    job(["audit", logs, "--fresh", "--pattern", `ignored=${PATTERN}`], ({ transcripts, scanners }) => ({
      scanned: transcripts,
      score: scanners.ignored.k,
    })),
};
