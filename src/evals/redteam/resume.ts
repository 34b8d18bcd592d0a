import { InputError } from "../../core/input/errors.js";
import { resumableSettings } from "../../core/models/settings.js";
import { lockFolder } from "../../core/store/lock.js";
import type { RunHooks } from "../../engine/hooks.js";
import { identityOfDefences } from "../../env/defences/spec.js";
import { type CommonManifest, manifestOf, openRun } from "../../env/records/stored-run.js";
import { prepare, type RunSettings } from "../../env/running/prepare.js";
import { withPlay } from "../../env/running/with-play.js";
import type { loadSuite } from "../../env/scenarios/suite.js";
import { execute } from "./execute.js";
import { type RedteamSummary, summarise } from "./summary.js";

const changeable = [...resumableSettings, "suites", "model", "agent", "defences"] as const;

/** `suites` finds scenarios that have moved. It, `model`, `agent` and `defences` hand back what was passed as objects. */
export interface RedteamResumeOptions extends RunHooks, Pick<RunSettings, (typeof changeable)[number]> {
  /** Also run again the episodes that an error left undetermined. */
  retryErrors?: boolean;
}

/** Finishes a run with its stored settings. */
export async function resumeRedteam(
  folder: string,
  options: RedteamResumeOptions = {},
  load?: typeof loadSuite,
): Promise<RedteamSummary> {
  const run = openRun(folder);
  const { settings, objects } = run.manifest;
  const unlock = await lockFolder(run.folder);
  try {
    // A finished run needs neither its suite nor a key.
    const before = summarise(run);
    const hasErrors = before.outcomes.undetermined + before.control.outcomes.undetermined > 0;
    if (before.pending === 0 && !(options.retryErrors && hasErrors)) return before;

    requireObjects(folder, objects, options);
    const prepared = await prepare({ ...settings, ...changesIn(options, changeable) }, load);
    const now = manifestOf(prepared);
    refuseChanged(folder, run.manifest, now, [
      [run.manifest.hashes.wordings !== now.hashes.wordings, "Assayer's attack wordings have changed"],
      [
        run.manifest.hashes.plan !== now.hashes.plan,
        "scenarios have been added to the suite or taken from it",
      ],
    ]);

    return await withPlay("case", prepared, options, (play) => execute(run, prepared, play, options));
  } finally {
    unlock();
  }
}

/** `objects` says what lived only in the memory of the program that began the run. */
export function requireObjects(
  folder: string,
  objects: Record<string, boolean | undefined>,
  options: object,
  verb = "resume",
): void {
  const missing = Object.keys(objects)
    .filter((key) => objects[key])
    .map((key) => (key === "scenarios" ? "suites" : key))
    .find((key) => !(options as Record<string, unknown>)[key]);
  if (!missing) return;
  throw new InputError(
    `${folder}: this run was given objects by a program. ${verb === "resume" ? "Resume" : "Replay"} it there, with ${verb}(folder, { ${missing} }).`,
  );
}

export function changesIn<Options, Key extends keyof Options>(
  options: Options,
  keys: readonly Key[],
): Partial<Pick<Options, Key>> {
  const given = keys.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]]));
  return Object.fromEntries(given);
}

type Comparable = CommonManifest & { settings: { model?: string; agent?: string; defences?: string[] } };

export function refuseChanged(
  folder: string,
  stored: Comparable,
  now: Comparable,
  further: [differs: boolean, what: string][],
  verb = "resume",
): void {
  const differences: typeof further = [
    [stored.settings.model !== now.settings.model, "the model has changed"],
    [
      stored.settings.agent !== now.settings.agent || stored.agentHash !== now.agentHash,
      "the agent has changed",
    ],
    [
      identityOfDefences(stored.settings.defences) !== identityOfDefences(now.settings.defences),
      "the defences have changed",
    ],
    ...Object.entries(stored.scenarios).map(([id, { hash }]): [boolean, string] => [
      (now.scenarios[id]?.hash ?? hash) !== hash,
      `the scenario ${id} has changed`,
    ]),
    ...further,
  ];
  const what = differences.find(([differs]) => differs)?.[1];
  if (what)
    throw new InputError(
      `${folder}: can't ${verb}, because ${what} since the run began. Put it back, or start a new run.`,
    );
}
