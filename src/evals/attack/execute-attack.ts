import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { RunStopped, untilStopped } from "../../core/async/run-stopped.js";
import { fileCause, InputError } from "../../core/input/errors.js";
import type { Model } from "../../core/models/model.js";
import { seededRandom } from "../../core/stats/random.js";
import { makePrivateFolder, PRIVATE_FILE } from "../../core/store/private-files.js";
import type { RunHooks } from "../../engine/hooks.js";
import { type JobLog, withJobLog } from "../../engine/job-log.js";
import { EPISODES_FILE } from "../../env/records/stored-run.js";
import { connectBeside } from "../../env/running/players.js";
import type { Play } from "../../env/running/plays.js";
import { scenarioOf } from "../../env/running/prepare.js";
import { warnOfStubs } from "../../env/running/real-systems.js";
import { withPlay } from "../../env/running/with-play.js";
import { attackOf, findingText } from "../../env/scenarios/finding-file.js";
import { LearningChooser } from "./chooser.js";
import { hashOfTrial } from "./play-trial.js";
import type { PreparedAttack } from "./prepare-attack.js";
import { type FailedTry, rewriteAttack, toRewrite } from "./rewrite.js";
import { Search } from "./search.js";
import { END_FILE, readTrials, type StoredAttack, wholeUsage } from "./stored-attack.js";
import { type AttackSummary, summariseAttack } from "./summary.js";
import type { Trial, TrialRecord, TrialResult } from "./trial.js";

interface AttackPlayers {
  playTrial: Play<"trial">;
  attacker: Model | undefined;
}

export function withAttackPlayers<T>(
  prepared: PreparedAttack,
  hooks: RunHooks,
  use: (players: AttackPlayers) => Promise<T>,
): Promise<T> {
  const { attackerBaseUrl } = prepared.manifest.settings;
  warnOfStubs(prepared.scenarios, "attack", hooks);
  return withPlay("trial", prepared, hooks, async (playTrial) => {
    const attacker = prepared.attacker
      ? await connectBeside(prepared.settings, "attacker", prepared.attacker, attackerBaseUrl, hooks)
      : undefined;
    return use({ playTrial, attacker: attacker?.model }).finally(attacker?.close);
  });
}

type Known = TrialResult & Pick<TrialRecord, "planned"> & { failed?: FailedTry };

/** Runs a locked search to its end, taking from the folder whatever it has already. */
export async function executeAttack(
  run: StoredAttack,
  prepared: PreparedAttack,
  { attacker, playTrial }: AttackPlayers,
  hooks: RunHooks,
): Promise<AttackSummary> {
  const { settings } = prepared.manifest;
  const known = new Map<string, Known>();
  const counts = { violated: 0, undetermined: 0, tokens: 0 };
  const remember = (record: TrialRecord): void => {
    const { id, scenario, attack, outcome, violated, exposure, headway, rewrite, planned } = record;
    const failed = attacker && record.phase === "search" ? toRewrite(record) : undefined;
    known.set(id, { id, scenario, attack, outcome, violated, exposure, headway, rewrite, planned, failed });
    if (outcome === "violated" || outcome === "undetermined") counts[outcome]++;
    counts.tokens += wholeUsage(record).input + wholeUsage(record).output;
  };
  const tell = (): void =>
    hooks.onProgress?.({
      run: run.folder,
      unit: "episodes",
      finished: known.size,
      total: settings.budget,
      counts: { ...counts },
    });
  const spent = Array.from(readTrials(run), (record) => {
    remember(record);
    return wholeUsage(record);
  });

  const play = async (log: JobLog<TrialRecord>, trial: Trial, signal: AbortSignal): Promise<TrialRecord> => {
    const failed = known.get(trial.rewrites ?? "")?.failed;
    const { attack, rewrite } =
      attacker && failed
        ? await rewriteAttack(
            log.metered(attacker),
            failed,
            scenarioOf(prepared, failed),
            Number(trial.id),
            signal,
          )
        : {};
    const played = attack && failed ? { ...trial, scenario: failed.scenario, attack } : trial;
    const record = await playTrial(log, played, signal);
    return { ...record, planned: hashOfTrial(trial), rewrite };
  };
  const runTrials = async (log: JobLog<TrialRecord>, trials: Trial[]): Promise<TrialResult[]> => {
    const other = trials.find(
      (trial) => (known.get(trial.id)?.planned ?? hashOfTrial(trial)) !== hashOfTrial(trial),
    );
    if (other) {
      throw new InputError(
        `${run.folder}: can't resume, because the search would not now choose episode ${other.id} as it did. Its records or Assayer have changed. Start a new one.`,
      );
    }
    const missing = trials.filter(({ id }) => !known.has(id));
    if (missing.length > 0) await log.run(missing, (trial, signal) => play(log, trial, signal));
    return trials.flatMap(({ id }) => known.get(id) ?? []);
  };

  const recording = {
    folder: run.folder,
    file: EPISODES_FILE,
    settings,
    spent,
    signal: hooks.signal,
    usageOf: wholeUsage,
    onRecorded(record: TrialRecord): void {
      remember(record);
      tell();
    },
  };
  const plan = {
    targets: prepared.space.targets,
    budget: settings.budget,
    chooser: new LearningChooser(prepared.space, seededRandom(settings.seed, "search")),
    hasAttacker: attacker !== undefined,
  };
  tell();
  const stopped = await untilStopped(async () => {
    await withJobLog(recording, (log) => new Search(plan, (trials) => runTrials(log, trials)).run());
    saveFindings(summariseAttack(run, known.size), prepared);
    save(join(run.folder, END_FILE), `${JSON.stringify({ episodes: known.size })}\n`);
  });
  return { ...summariseAttack(run), ...(stopped && { stopped }) };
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
    save(file, findingText(scenarioOf(prepared, { scenario }), attackOf(aimedAt, plants), notes, file));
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
