import { InputError } from "../core/input/errors.js";
import { fileOfSpec } from "../core/input/extension-spec.js";
import { objectSource } from "../core/input/source.js";
import { parseOrFail } from "../core/input/validate.js";
import type { JobRunner } from "../engine/queue/consumer.js";
import { parseAgentSpec } from "../env/agents/own/spec.js";
import { loadDefences } from "../env/defences/load.js";
import { isEpisodeKind } from "../env/records/episode-kind.js";
import { chooseAgent } from "../env/running/agent-settings.js";
import { type ConnectHooks, connectLocalRunner } from "../env/running/episode-runner.js";
import type { Resolved } from "../env/running/prepare.js";
import type { EpisodeJob, EpisodeSetup } from "../env/running/queued-episodes.js";
import { passesThrough } from "../env/running/real-systems.js";
import { type Settings, storedSettingsSchema } from "../env/running/settings.js";
import { readScenario } from "../env/scenarios/read-scenario.js";
import { hasBackEnd, type Scenario } from "../env/scenarios/scenario.js";
import { loadSuite } from "../env/scenarios/suite.js";
import { loadKind } from "../registry.js";
import { requireAllowed } from "./key-addresses.js";
import type { WorkerSettings } from "./settings.js";
import { unlessAllFail } from "./unless-all-fail.js";

/** Nothing that the setup names is read or started before it is known whether that is allowed. */
export async function connectEpisodeJobs(
  setup: EpisodeSetup,
  { allowCode, allowAddresses }: WorkerSettings,
  hooks: ConnectHooks,
): Promise<JobRunner> {
  const sent = parseOrFail(storedSettingsSchema, objectSource("the command's settings", setup.settings));
  const [code] = codeIn(sent, setup);
  if (code && !allowCode)
    throw new InputError(`${code} runs code of its own, and this worker was not started with --allow-code.`);
  const { settings, own } = chooseAgent({ ...sent, queue: undefined }, undefined);
  if (own?.hash !== setup.agentHash)
    throw new InputError(`The agent ${settings.agent} is not the same here as where the command runs.`);
  if (own?.kind === "service") {
    const { KEY_VARIABLE } = await import("../env/agents/own/service-agent.js");
    if (process.env[KEY_VARIABLE]?.trim()) requireAllowed(KEY_VARIABLE, own.url, allowAddresses);
  }
  const resolved: Resolved = {
    settings,
    own,
    model: settings.model,
    objects: { model: false, scenarios: false },
    defences: await loadDefences(settings.defences ?? []),
    suite: { version: null, hash: "" },
    scenarios: await loadScenarios(setup, settings),
  };
  const kind = await loadKind(setup.kind, "the command");
  if (!isEpisodeKind(kind)) throw new InputError(`A run of the kind ${kind.name} has no episodes.`);
  const runner = await connectLocalRunner(kind.episodes, resolved, hooks);
  const run = unlessAllFail(
    ({ job, folder }: EpisodeJob, signal) =>
      runner.run({ folder, hidden: setup.hidden, metered: (model) => model }, job, signal),
    ({ transcript }) => transcript.ending,
  );
  return { run, close: runner.close };
}

function codeIn({ agent, defences = [] }: Settings, { scenarios }: EpisodeSetup): string[] {
  const isRunHere = agent !== undefined && !["reference", "service"].includes(parseAgentSpec(agent).kind);
  return [
    ...(isRunHere ? [`The agent ${agent}`] : []),
    ...defences.flatMap((spec) => (fileOfSpec(spec) ? `The defence ${fileOfSpec(spec)?.path}` : [])),
    ...scenarios.flatMap(({ id, definition }) => (definition ? [] : `The scenario ${id}`)),
  ];
}

async function loadScenarios(
  { scenarios }: EpisodeSetup,
  { suites, scenariosFrom }: Settings,
): Promise<Map<string, Scenario>> {
  const fromFiles = scenarios.every(({ definition }) => definition)
    ? []
    : await loadSuite(suites, scenariosFrom);
  const entries = scenarios.map(({ id, hash, definition }): [string, Scenario] => {
    const scenario = definition
      ? readScenario(objectSource(`the scenario ${id}`, definition))
      : fromFiles.find((one) => one.id === id && one.hash === hash);
    if (!scenario) throw new InputError(`The scenario ${id} is not the same here as where the command runs.`);
    // No command sends such a one as data. It would start a server, with or without leave.
    if (definition && (passesThrough(scenario) || hasBackEnd(scenario)))
      throw new InputError(`The scenario ${id} came as data, so it may not reach a real system.`);
    return [id, scenario];
  });
  return new Map(entries);
}
