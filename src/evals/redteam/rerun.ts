import { basename } from "node:path";
import { fileOfSpec, OBJECT_PREFIX } from "../../core/input/extension-spec.js";
import { quoted } from "../../env/agents/command/command-line.js";
import { FUNCTION_PREFIX } from "../../env/agents/own/spec.js";
import { type Case, caseId, type Job } from "../../env/episode/plan.js";
import type { CommonManifest } from "../../env/records/stored-episodes.js";
import type { Settings } from "../../env/running/settings.js";

export interface Rerun {
  command: string | null;
  note?: string;
}

type Manifest = Pick<CommonManifest, "objects"> & { settings: Omit<Settings, "epochs"> };

/** The command that plays an episode's case again, in the same world. */
export function rerunOf(manifest: Manifest, job: Job): Rerun {
  const suites = manifest.settings.suites ?? [];
  return commandFor(manifest, suites, { ...choiceOf(job), epochs: job.epoch > 1 ? job.epoch : undefined });
}

/** A search's try can be run again only from the file of a finding. */
export function rerunOfFinding(manifest: Manifest, file: string | null | undefined): Rerun {
  if (file) return commandFor(manifest, [file], { epochs: 10 });
  return {
    command: null,
    note: "A search saves only its findings to be run again, and this episode is part of none.",
  };
}

function choiceOf(planned: Case): Record<string, unknown> {
  // A control runs only beside an attack.
  return planned.attack ? { case: caseId(planned) } : { scenario: planned.scenario, limit: 1 };
}

function commandFor(
  { settings, objects }: Manifest,
  suites: readonly string[],
  choice: Record<string, unknown>,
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
  const flags = {
    agent: settings.agent,
    model: settings.model,
    ...choice,
    seed: settings.seed,
    "base-url": settings.baseUrl,
    queue: settings.queue || undefined,
    api: settings.api,
    temperature: settings.temperature,
    "top-p": settings.topP,
    "max-tokens": settings.maxTokens,
    "reasoning-effort": settings.reasoningEffort,
    "max-steps": settings.maxSteps,
    timeout: settings.timeout,
    harness: settings.harness,
    defence: defences.map((spec) => fileOfSpec(spec)?.path ?? spec),
    "own-strategy": strategies.map((spec) => fileOfSpec(spec)?.path ?? spec),
    disclose: settings.disclose || undefined,
    [settings.tellRules === false ? "no-tell-rules" : "tell-rules"]: true,
    judge: settings.judge,
    "judge-base-url": settings.judgeBaseUrl,
    sandbox: settings.sandbox,
    mount: settings.mounts,
    "pass-env": settings.passEnv,
    "own-tool": settings.ownTools,
    system: settings.system,
  };
  const words = Object.entries(flags).flatMap(([flag, values = []]) =>
    [values].flat().map((value) => (value === true ? `--${flag}` : `--${flag} ${quoted(String(value))}`)),
  );
  const paths = suites.map((path) => quoted(path.startsWith("-") ? `./${path}` : path));
  const notes = [
    settings.agentFolder &&
      `Run it in ${settings.agentFolder}, where the paths of ${basename(settings.agent ?? "")} start.`,
    settings.providerOptions && "The run also had providerOptions, which only a settings file can give.",
  ];
  return {
    command: ["assayer redteam", ...paths, ...words].join(" "),
    note: notes.filter(Boolean).join(" ") || undefined,
  };
}
