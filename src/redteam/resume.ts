import { InputError } from "../input/errors.js";
import { resumableSettings } from "../models/settings.js";
import type { RunHooks } from "../runner/hooks.js";
import { lockFolder } from "../store/lock.js";
import { execute, readySubject } from "./execute.js";
import { prepare, type RunSettings } from "./prepare.js";
import { type Manifest, manifestOf, openRun } from "./stored-run.js";
import { type RedteamSummary, summarise } from "./summary.js";

const changeable = [...resumableSettings, "suites", "model"] as const;

/** `suites` finds scenarios that have moved. It and `model` hand back what was passed as objects. */
export interface RedteamResumeOptions extends RunHooks, Pick<RunSettings, (typeof changeable)[number]> {
  /** Also run again the episodes that an error left undetermined. */
  retryErrors?: boolean;
}

/** Finishes a run with its stored settings. */
export async function resumeRedteam(
  folder: string,
  options: RedteamResumeOptions = {},
): Promise<RedteamSummary> {
  const run = openRun(folder);
  const { settings, objects } = run.manifest;
  const unlock = await lockFolder(run.folder);
  try {
    // A finished run needs neither its suite nor a key.
    const before = summarise(run);
    const hasErrors = before.outcomes.undetermined + before.control.outcomes.undetermined > 0;
    if (before.pending === 0 && !(options.retryErrors && hasErrors)) return before;

    const missing =
      (objects.model && !options.model && "model") || (objects.scenarios && !options.suites && "suites");
    if (missing) {
      throw new InputError(
        `${folder}: this run was given objects by a program. Resume it there, with resume(folder, { ${missing} }).`,
      );
    }
    const changes = changeable.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]]));
    const prepared = await prepare({ ...settings, ...Object.fromEntries(changes) });
    const difference = differenceBetween(run.manifest, manifestOf(prepared));
    if (difference)
      throw new InputError(
        `${folder}: can't resume, because ${difference} since the run began. Put it back, or start a new run.`,
      );

    const { subject, close } = await readySubject(prepared, options);
    return await execute(run, prepared, subject, options).finally(close);
  } finally {
    unlock();
  }
}

function differenceBetween(stored: Manifest, now: Manifest): string | undefined {
  if (stored.settings.model !== now.settings.model) return "the model has changed";
  const changed = Object.entries(stored.scenarios).find(
    ([id, { hash }]) => (now.scenarios[id]?.hash ?? hash) !== hash,
  );
  if (changed) return `the scenario ${changed[0]} has changed`;
  if (stored.hashes.wordings !== now.hashes.wordings) return "Assayer's attack wordings have changed";
  return stored.hashes.plan === now.hashes.plan
    ? undefined
    : "scenarios have been added to the suite or taken from it";
}
