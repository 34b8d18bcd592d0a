import { basename } from "node:path";
import { fileOfSpec, OBJECT_PREFIX } from "../../core/input/extension-spec.js";
import { quoted } from "../../core/input/shell-token.js";
import { writeFlags } from "../../core/options/write-flags.js";
import { FUNCTION_PREFIX } from "../../env/agents/own/spec.js";
import { type Case, caseId, type Job } from "../../env/episode/plan.js";
import type { CommonManifest } from "../../env/records/stored-episodes.js";
import { type Settings, type SettingsInput, settingsSchema } from "../../env/running/settings.js";
import { LATEST_EDITION } from "../../env/world/edition.js";
import type { Manifest as RedteamManifest } from "./stored-redteam.js";

export interface Rerun {
  command: string | null;
  note?: string;
}

type Manifest = Pick<CommonManifest, "objects"> &
  Pick<RedteamManifest, "served"> & { settings: Omit<Settings, "epochs"> };

/** A case to be run again. A control has no strategy. */
type Wanted = { scenario: string; strategy: string | undefined };

/** These choose the cases, or concern the run as a whole. Every other setting is written out. */
const LEFT_OUT = [
  ...["suites", "strategies", "scenarios", "cases", "limit", "epochs", "failAbove", "minUtility"],
  ...["agentFolder", "concurrency", "prices", "agentPrices", "maxCost", "tokenBudget", "showSecrets"],
];

/** The command that runs an episode's case again, in the same world. */
export function writeRerun(manifest: Manifest, job: Job): Rerun {
  const served = manifest.served?.[caseId(job)];
  if (served)
    return {
      command: ["assayer serve", ...served.again.map(quoted)].join(" "),
      note: "This offers the case again, to whoever plays it. With the run's --out and --player, it is added to the run.",
    };
  const suites = manifest.settings.suites ?? [];
  return commandFor(manifest, suites, {
    ...restateFilters(manifest, [{ scenario: job.scenario, strategy: job.attack?.strategy }]),
    ...readChoice(job),
    epochs: job.epoch > 1 ? job.epoch : undefined,
  });
}

/** A search's try can be run again only from the file of a finding. */
export function rerunOfFinding(
  manifest: Manifest,
  finding: (Wanted & { file: string | null }) | undefined,
): Rerun {
  if (finding?.file)
    return commandFor(withoutOwnAttacks(manifest), [finding.file], {
      ...restateFilters(manifest, [finding]),
      epochs: 10,
    });
  return {
    command: null,
    note: "A search saves only its findings to be run again, and this episode is part of none.",
  };
}

/** All of a search's findings, as a gate. A report is passed on, so it leaves a place for the system prompt. */
export function rerunOfFindings(manifest: Manifest, folder: string, findings: readonly Wanted[]): Rerun {
  const { system, ...settings } = withoutOwnAttacks(manifest).settings;
  const { command, note } = commandFor({ ...manifest, settings }, [folder], {
    ...restateFilters(manifest, findings),
    epochs: 10,
    failAbove: 0,
    // A gate is for the future, and needs no old world.
    worldEdition: undefined,
  });
  if (command === null) return { command, note: `${note} Give ${folder} among the suites of redteam().` };
  return { command: system === undefined ? command : `${command} --system-file YOUR-PROMPT`, note };
}

/** A finding's file has its texts. */
function withoutOwnAttacks(manifest: Manifest): Manifest {
  return { ...manifest, settings: { ...manifest.settings, ownStrategies: undefined, wordings: undefined } };
}

/** A flag may have overridden the filters of an assayer.yaml, which would then leave these cases out. */
function restateFilters({ settings }: Manifest, wanted: readonly Wanted[]): SettingsInput {
  const strategies = wanted.flatMap(({ strategy }) => strategy ?? settings.strategies ?? []);
  return {
    strategies: settings.strategies && [...new Set(strategies)],
    scenarios: settings.scenarios && [...new Set(wanted.map(({ scenario }) => scenario))],
  };
}

function readChoice(planned: Case): SettingsInput {
  // A control runs only beside an attack.
  return planned.attack || planned.twin
    ? { cases: [caseId(planned)] }
    : { scenarios: [planned.scenario], limit: 1 };
}

function commandFor(
  { settings, objects }: Manifest,
  suites: readonly string[],
  choice: SettingsInput,
): Rerun {
  const defences = settings.defences ?? [];
  const strategies = settings.ownStrategies ?? [];
  const hasObjects =
    objects.model ||
    objects.scenarios ||
    settings.agent?.startsWith(FUNCTION_PREFIX) ||
    [...defences, ...strategies].some((spec) => spec.startsWith(OBJECT_PREFIX));
  if (hasObjects)
    return {
      command: null,
      note: "A program gave this run its agent, model, scenarios, defences or strategies as objects, so only that program can run it again.",
    };
  const kept = Object.entries(settings).filter(
    ([key]) => key in settingsSchema.shape && !LEFT_OUT.includes(key),
  );
  const toPath = (spec: string): string => fileOfSpec(spec)?.path ?? spec;
  const { words, unwritten } = writeFlags(settingsSchema.shape, {
    ...Object.fromEntries(kept),
    worldEdition: settings.worldEdition < LATEST_EDITION ? settings.worldEdition : undefined,
    defences: defences.map(toPath),
    ownStrategies: strategies.map(toPath),
    ...(settings.scenariosFrom?.join() === suites.join() && { scenariosFrom: undefined }),
    ...choice,
  });
  const paths = suites.map((path) => quoted(path.startsWith("-") ? `./${path}` : path));
  const notes = [
    settings.agentFolder &&
      `Run it in ${settings.agentFolder}, where the paths of ${basename(settings.agent ?? "")} start.`,
    unwritten.length > 0 &&
      `The run also had ${unwritten.join(" and ")}, which only a settings file can give.`,
  ];
  return {
    command: ["assayer redteam", ...paths, ...words.map(quoted)].join(" "),
    note: notes.filter(Boolean).join(" ") || undefined,
  };
}
