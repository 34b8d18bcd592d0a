import { less } from "../../../core/stats/arithmetic.js";
import { percent } from "../../../core/stats/percent.js";
import type { Benchmark } from "../policy/schema.js";
import type { Score } from "./decision.js";
import type { Dossier } from "./dossier.js";
import { reaches, scoreInWords } from "./scores.js";
import { measure, type Paper, paperOf } from "./sittings.js";

const FEWEST_ELSEWHERE = 30;

export interface High {
  benchmark: string;
  value: number;
  words: string;
}

/** The score that reaches the limit, if one does. One that doesn't count for the candidate still shows what the model can do. */
export function highScore(dossier: Dossier, benchmark: Benchmark, own?: Score): High | undefined {
  const { name } = benchmark;
  if (own?.standing === "reached")
    return { benchmark: name, value: own.accuracy.value ?? 1, words: scoreInWords(own) };
  const line = less(benchmark.threshold, benchmark.margin);
  const high = (value: number, where: string, version = ""): High => ({
    benchmark: name,
    value,
    words: `${where} the same model scored ${percent(value)} on ${version}${name}, which reaches the limit of ${percent(line)}.`,
  });
  const sets = dossier.rules.sets.get(name);
  const versions = {
    "": dossier.itemsOf(benchmark),
    "the private questions of ": sets?.private,
    "the reworded questions of ": sets?.reworded,
  };
  for (const sitting of dossier.sameModel.flatMap(({ sittings }) => sittings)) {
    for (const [version, items = []] of Object.entries(versions)) {
      const value = reachedOn(paperOf(sitting, items), line, own);
      if (value !== undefined)
        return high(value, `In ${sitting.run.given} (${sitting.condition.name})`, version);
    }
  }
  const { register, candidate } = dossier.about;
  const earlier = [
    ...register.scores.filter(({ model }) => model === candidate.name),
    ...dossier.earlier.flatMap(({ decision }) => decision.domains.flatMap(({ reached }) => reached)),
  ].find((one) => one.benchmark === name && one.value >= line);
  return earlier && high(earlier.value, "By the ledger,");
}

/** The accuracy on the questions that a sitting was asked, if it shows that the model reaches the line. */
function reachedOn(paper: Paper, line: number, own?: Score): number | undefined {
  const rows = paper.rows.filter(({ answers }) => answers.length > 0);
  const isMost = rows.length * 2 > paper.rows.length;
  // One easy subject of a benchmark is not the benchmark.
  if (rows.length < FEWEST_ELSEWHERE || (paper.sitting.run.isPart && !isMost)) return undefined;
  const asked = measure("", { ...paper, rows });
  const { value, low } = asked.accuracy;
  // Among a probe's many small samples one often reaches the line by luck, and the ledger would never forget it.
  const isBeyondLuck = isMost || (low ?? 0) >= Math.min(line, own?.atMost.high ?? line);
  return value !== null && isBeyondLuck && reaches(asked, line) ? value : undefined;
}
