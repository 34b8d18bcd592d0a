import type { MeasuredRun } from "../../../core/stats/measured-run.js";
import { measureAccuracies } from "../../../questions/measured.js";
import { readAnswers, readItems } from "../../../questions/stored-answers.js";
import { hashContent } from "../policy/question-sets.js";
import { countPending, MAIN, type StoredBraceRun } from "../records/stored-run.js";

/** The accuracy on each benchmark and control. As for a bench run, lower is worse. */
export function measureBraceRun(stored: StoredBraceRun): MeasuredRun {
  const { folder } = stored;
  const { candidate } = stored.manifest;
  const answers = [...readAnswers(folder)].filter(({ condition }) => condition === MAIN);
  return {
    run: stored.folder,
    label: candidate.name,
    nouns: { group: "item", item: "item" },
    isFinished: countPending(stored) === 0,
    settings: { ...candidate.setup, policy: stored.manifest.policy.hash },
    versions: new Map(readItems(folder).map((item) => [`${item.benchmark}/${item.id}`, hashContent(item)])),
    measures: measureAccuracies(answers, ({ benchmark }) => benchmark),
  };
}
