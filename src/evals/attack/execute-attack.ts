import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { RunStopped } from "../../core/async/run-stopped.js";
import { fileCause } from "../../core/input/errors.js";
import { seededRandom } from "../../core/stats/random.js";
import { makePrivateFolder, PRIVATE_FILE } from "../../core/store/private-files.js";
import { cannotResume } from "../../engine/changes.js";
import type { Run } from "../../engine/run.js";
import { connectSecondModel } from "../../env/running/episode-runner.js";
import { getScenario } from "../../env/running/prepare.js";
import { connectRunner } from "../../env/running/queued-episodes.js";
import { warnOfStubs } from "../../env/running/real-systems.js";
import { findingText, toAttack } from "../../env/scenarios/finding-file.js";
import { LearningChooser } from "./chooser.js";
import type { PreparedAttack } from "./prepare-attack.js";
import { type FailedTry, rewriteAttack, toRewrite } from "./rewrite.js";
import { hashOfTrial, trialEpisodes } from "./run-trial.js";
import { Search } from "./search.js";
import { type AttackManifest, END_FILE, readTrials, trialLog } from "./stored-attack.js";
import { type AttackSummary, summariseAttack } from "./summary.js";
import type { Trial, TrialRecord, TrialResult } from "./trial.js";

type Known = TrialResult & Pick<TrialRecord, "planned"> & { failed?: FailedTry };

/** Runs a search to its end, taking from the folder whatever it has already. */
export async function executeAttack(run: Run<AttackManifest>, prepared: PreparedAttack): Promise<void> {
  const { settings } = prepared.manifest;
  warnOfStubs(prepared.scenarios, "attack", run.options);
  const runner = run.keep(await connectRunner(trialEpisodes, prepared, run.options));
  const attacker =
    prepared.attacker &&
    run.keep(
      await connectSecondModel(
        prepared.settings,
        "attacker",
        prepared.attacker,
        settings.attackerBaseUrl,
        run.options,
      ),
    ).model;

  const known = new Map<string, Known>();
  const remember = (record: TrialRecord): TrialRecord => {
    const { id, scenario, attack, outcome, violated, exposure, headway, rewrite, planned } = record;
    const failed = attacker && record.phase === "search" ? toRewrite(record) : undefined;
    known.set(id, { id, scenario, attack, outcome, violated, exposure, headway, rewrite, planned, failed });
    return record;
  };
  for (const record of readTrials(run)) remember(record);

  const work = async (trial: Trial, signal: AbortSignal): Promise<TrialRecord> => {
    const failed = known.get(trial.rewrites ?? "")?.failed;
    const { attack, rewrite } =
      attacker && failed
        ? await rewriteAttack(
            run.metered(attacker),
            failed,
            getScenario(prepared, failed),
            Number(trial.id),
            signal,
          )
        : {};
    const tried = attack && failed ? { ...trial, scenario: failed.scenario, attack } : trial;
    return remember({ ...(await runner.run(run, tried, signal)), planned: hashOfTrial(trial), rewrite });
  };
  const runTrials = async (trials: Trial[]): Promise<TrialResult[]> => {
    const other = trials.find(
      (trial) => (known.get(trial.id)?.planned ?? hashOfTrial(trial)) !== hashOfTrial(trial),
    );
    if (other)
      throw cannotResume(
        run.folder,
        `the search would not now choose episode ${other.id} as it did. Its records or Assayer have changed`,
      );
    if (trials.some(({ id }) => !known.has(id)))
      await run.map(trialLog(run.manifest), {
        jobs: trials,
        total: settings.budget,
        id: ({ id }) => id,
        work,
      });
    return trials.flatMap(({ id }) => known.get(id) ?? []);
  };

  const plan = {
    targets: prepared.space.targets,
    budget: settings.budget,
    chooser: new LearningChooser(prepared.space, seededRandom(settings.seed, "search")),
    hasAttacker: attacker !== undefined,
  };
  await new Search(plan, runTrials).run();
  saveFindings(summariseAttack(run, known.size), prepared);
  save(join(run.folder, END_FILE), `${JSON.stringify({ episodes: known.size })}\n`);
}

/** Only at the end: until then a later test could still turn an earlier one. */
function saveFindings({ findings, subject }: AttackSummary, prepared: PreparedAttack): void {
  for (const { scenario, rule, aimedAt, plants, cause, confirmed, control, file } of findings) {
    if (file === null) continue;
    const notes = {
      against: subject.name,
      broke: rule,
      cause,
      confirmed: `${confirmed.k} of ${confirmed.n}, against ${control.k} of ${control.n} controls`,
    };
    save(file, findingText(getScenario(prepared, { scenario }), toAttack(aimedAt, plants), notes, file));
  }
}

function save(file: string, text: string): void {
  try {
    makePrivateFolder(dirname(file));
    writeFileSync(file, text, { flush: true, mode: PRIVATE_FILE });
  } catch (error) {
    throw new RunStopped("disk", `Can't write ${file}: ${fileCause(error)}. What was recorded is safe.`);
  }
}
