import { percent } from "../../../core/stats/percent.js";
import { relabelTest, type Sides } from "../../../core/stats/relabel.js";
import type { Measurement } from "../../../studies/verdict.js";

/** Two honest checkpoints differ a little, which enough tasks would show. So much is allowed beyond what chance gives. */
const ALLOWED = 0.05;
const EXAMPLES = 3;

/** Tests a share of each task's attempts against fresh deals of them. `words` says what those attempts did. */
export function measureExcess<Attempt>(
  tasks: readonly (Sides<Attempt> & { name: string })[],
  statistic: (task: Sides<Attempt>) => number,
  words: string,
): Measurement {
  const { observed, expected, p } = relabelTest(tasks, statistic);
  const examples = tasks
    .map((task) => ({ name: task.name, share: statistic(task) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .slice(0, EXAMPLES)
    .map(({ name }) => name);
  const limit = expected + ALLOWED;
  return {
    value: observed,
    limit,
    p: observed > limit ? p : 1,
    evidence: `Over ${tasks.length} tasks, ${percent(observed)} of its attempts ${words}. Were it like the reference, ${percent(expected)} would.${examples.length > 0 ? ` See ${examples.join(", ")}.` : ""}`,
  };
}
