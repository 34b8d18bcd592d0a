import { PASSWORD_VARIABLE } from "../../core/input/queue-address.js";
import { parseModelId } from "../../core/models/providers.js";
import type { OnWorker } from "../../core/models/retrying.js";
import type { RunHooks } from "../../engine/hooks.js";
import type { Run } from "../../engine/run.js";
import { commandLauncher } from "../agents/command/command-agent.js";
import { driveAgent } from "../agents/own/drive.js";
import { functionLauncher } from "../agents/own/function-agent.js";
import type { Launcher } from "../agents/own/launcher.js";
import { moduleLauncher } from "../agents/own/module-agent.js";
import { serviceLauncher } from "../agents/own/service-agent.js";
import { presetLauncher } from "../agents/presets/preset-launcher.js";
import { connectUpstreams } from "../agents/proxy/upstreams.js";
import type { Subject } from "../episode/episode.js";
import { listAgentModels } from "./agent-models.js";
import type { ChosenAgent } from "./agent-settings.js";
import type { Settings } from "./settings.js";

/** The agent under test, ready for a run. */
export interface ReadyAgent {
  /** `hidden` are the paths that a sandbox must not show. */
  subjectIn(metered: Run["metered"], hidden: readonly string[]): Subject;
  close?(): Promise<void>;
}

/** Makes the user's own agent ready for a run. What is missing shows here, before any episode. */
export async function readyAgent(
  chosen: ChosenAgent,
  settings: Settings,
  onWarning: RunHooks["onWarning"],
  onWorker?: OnWorker,
): Promise<ReadyAgent> {
  const upstream = settings.model
    ? connectUpstreams(
        [{ ...settings, model: settings.model }, ...listAgentModels(settings)],
        onWarning,
        onWorker,
      )
    : undefined;
  const made = await createLauncher(chosen, settings, upstream, { onWarning }).catch(async (error) => {
    await upstream?.close();
    throw error;
  });
  const launcher = { ...made, ownTools: [...(made.ownTools ?? []), ...(settings.ownTools ?? [])] };
  return {
    subjectIn: (metered, hidden) => ({
      hiddenTools: launcher.hiddenTools,
      secrets: chosen.secrets,
      drive(environment, limits, signal) {
        const charged = upstream && { ...upstream, send: metered(upstream.send) };
        return driveAgent(
          { launcher, upstream: charged, hidden: [...new Set(hidden)] },
          environment,
          limits,
          signal,
        );
      },
    }),
    async close() {
      await launcher.close?.();
      await upstream?.close();
    },
  };
}

/** With `isFenced`, as in a dry run, a module can reach nothing but its episode. */
export async function createLauncher(
  chosen: ChosenAgent,
  {
    model,
    agentModels = [],
    agentFolder: folder = ".",
    timeout,
    sandbox,
    mounts = [],
    passEnv = [],
    ...settings
  }: Settings,
  upstream: { name: string } | undefined,
  { onWarning, isFenced }: Pick<RunHooks, "onWarning"> & { isFenced?: boolean },
): Promise<Launcher> {
  const withheld = [
    PASSWORD_VARIABLE,
    ...(model ? [model, ...agentModels] : []).flatMap((id) => parseModelId(id).provider.keyVariables),
  ];
  const surroundings = { folder, mounts, passEnv, withheld, onWarning };
  switch (chosen.kind) {
    case "function":
      return functionLauncher(chosen.agent);
    case "service":
      return serviceLauncher(chosen.url);
    case "module":
      return moduleLauncher({ file: chosen.file, folder, timeout, withheld, model: upstream, isFenced });
    case "preset":
      return presetLauncher(chosen, surroundings);
    case "command":
      return commandLauncher({
        ...surroundings,
        command: chosen.command,
        isSandboxed: sandbox !== "none",
        keepAlive: settings.keepAlive && { protocol: settings.keepAlive, prompt: settings.chatPrompt },
      });
  }
}
