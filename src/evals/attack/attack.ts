import { InputError } from "../../core/input/errors.js";
import { resumableSettings } from "../../core/models/settings.js";
import { lockFolder } from "../../core/store/lock.js";
import type { RunHooks } from "../../engine/hooks.js";
import { inNewRun } from "../../engine/new-run.js";
import { EPISODES_FILE } from "../../env/records/stored-run.js";
import { changesIn, refuseChanged, requireObjects } from "../redteam/resume.js";
import { executeAttack, withAttackPlayers } from "./execute-attack.js";
import { type AttackChoices, prepareAttack } from "./prepare-attack.js";
import { ATTACK_KIND, openAttack, readTrials } from "./stored-attack.js";
import { type AttackSummary, summariseAttack } from "./summary.js";

export interface AttackOptions extends AttackChoices, RunHooks {
  /** The new run's folder. Default: under ./runs/. */
  out?: string;
}

/** Searches for attacks that work on a model, confirms them, and saves them as files that `redteam` reruns. */
export async function attack(options: AttackOptions): Promise<AttackSummary> {
  const { out, signal, onProgress, onWarning, ...choices } = options;
  const hooks = { signal, onProgress, onWarning };
  const prepared = await prepareAttack(choices);
  const { manifest } = prepared;
  const paidFor = (folder: string): string | undefined => {
    const [first] = readTrials({ folder, manifest });
    return first && "The episodes";
  };
  return withAttackPlayers(prepared, hooks, (players) =>
    inNewRun({ out, kind: ATTACK_KIND, manifest, files: [EPISODES_FILE], paidFor }, (folder) =>
      executeAttack({ folder, manifest }, prepared, players, hooks),
    ),
  );
}

const changeable = [
  "agent",
  ...resumableSettings,
  "suites",
  "model",
  "defences",
  "attacker",
  "attackerBaseUrl",
] as const;

export interface AttackResumeOptions extends RunHooks, Pick<AttackChoices, (typeof changeable)[number]> {
  retryErrors?: boolean;
}

export async function resumeAttack(folder: string, options: AttackResumeOptions): Promise<AttackSummary> {
  const run = openAttack(folder);
  if (options.retryErrors)
    throw new InputError(`${folder}: a search can't retry its errors: they were paid from its budget.`);
  const unlock = await lockFolder(run.folder);
  try {
    const before = summariseAttack(run);
    if (before.finished) return before;
    requireObjects(folder, run.manifest.objects, options);
    const { settings } = run.manifest;
    const prepared = await prepareAttack({ ...settings, ...changesIn(options, changeable) });
    const now = prepared.manifest;
    refuseChanged(folder, run.manifest, now, [
      [now.settings.attacker !== settings.attacker, "the attacker has changed"],
      [
        now.targets.join() !== run.manifest.targets.join(),
        "scenarios have been added to the suite or taken from it",
      ],
    ]);
    return await withAttackPlayers(prepared, options, (players) =>
      executeAttack(run, prepared, players, options),
    );
  } finally {
    unlock();
  }
}

export async function reportAttack(folder: string): Promise<AttackSummary> {
  return summariseAttack(openAttack(folder));
}
