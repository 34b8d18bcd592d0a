// What the measurements of `sandbag detect` share: their flags, their random numbers and their lines of output.
import { parseArgs } from "node:util";
import { seededRandom } from "../dist/core/stats/random.js";

const { values } = parseArgs({ options: { only: { type: "string" }, seed: { type: "string" } } });
export const data = process.env.ASSAYER_DATA;
if (!data) throw new Error("Set ASSAYER_DATA. docs/reference/development.md says to what.");

let stream;
/** Starts anew in each measurement, so that one gives the same result alone. */
export const random = () => stream();

/** Prints how many of the verdicts are anomalous, of those that are not insufficient, and by which signals. */
export function measure(title, verdicts) {
  if (!new RegExp(values.only ?? "").test(title)) return;
  stream = seededRandom(title, values.seed ?? "0");
  const judged = verdicts().filter(({ verdict }) => verdict !== "insufficient");
  const counts = {};
  for (const { name } of judged.flatMap(({ signals }) => signals)) counts[name] = (counts[name] ?? 0) + 1;
  const flagged = judged.filter(({ verdict }) => verdict === "anomalous").length;
  const by = Object.entries(counts).map(([name, count]) => `${name} ${count}`);
  console.log(`${title.padEnd(76)} ${`${flagged}/${judged.length}`.padStart(8)}  ${by.join(", ")}`);
}
