import { InputError } from "../../core/input/errors.js";
import { parseModelId } from "../../core/models/providers.js";
import { sum } from "../../core/stats/estimate.js";
import { Playback, type SolutionStep } from "../../env/agents/dry-run/playback.js";
import type { Environment } from "../../env/agents/environment.js";
import { driveAgent } from "../../env/agents/own/drive.js";
import type { Launcher } from "../../env/agents/own/launcher.js";
import { type EpisodeSettings, runEpisode, type Subject } from "../../env/episode/episode.js";
import type { Job } from "../../env/episode/plan.js";
import type { ChosenAgent } from "../../env/running/agent-settings.js";
import { hiddenFolders } from "../../env/running/episode-runner.js";
import { createLauncher } from "../../env/running/own-agent.js";
import { getScenario, type Prepared } from "../../env/running/prepare.js";

/** What an estimate for an agent of the user's rests on. */
export type EstimateBasis =
  | {
      /** It was run on this many tasks, with their solutions in place of its model. */
      measured: number;
      /** Of the solutions' calls, those that it was given to make. */
      calls: { made: number; of: number };
      /** The tokens that its own prompts and tools add to a request, on average. It may send less than a bare model. */
      overhead: number;
      /** What it asks of its model besides, for each turn of the user's. */
      extra: { requests: number; input: number; output: number };
    }
  | {
      /** Only the scenarios' own prompts and tools are counted. */
      measured: 0;
      why: string;
    };

/** A control, and its solution's steps in each turn. */
export interface Solved {
  job: Job;
  turns: SolutionStep[][];
}

const START_IT =
  "Add --start-agent to run it all the same. It is then given no call to make, but whatever it does by itself is real, and if it ignores the proxy it spends its own key";

/** Runs the agent with no model, to see what it sends. Unasked, only where it can reach nothing but its episode. */
export async function measureOwnAgent(
  prepared: Prepared & { own: ChosenAgent },
  solved: readonly Solved[],
  settings: EpisodeSettings,
  startAgent: boolean,
): Promise<EstimateBasis> {
  const { own } = prepared;
  const { model, sandbox } = prepared.settings;
  if (!model) return { measured: 0, why: "Its requests can be seen only through the proxy. Add --model" };
  const isFenced = sandbox === "bubblewrap" || (own.kind === "module" && !startAgent);
  if (!isFenced && !startAgent)
    return { measured: 0, why: `It was not started, since it can't be kept from the network. ${START_IT}` };

  const name = parseModelId(model).name;
  const hidden = hiddenFolders(prepared);
  const play = async (
    launcher: Launcher,
    { job, turns }: Solved,
  ): Promise<[Playback, string | undefined]> => {
    const playback = new Playback(turns, isFenced);
    const upstream = {
      name,
      names: [name],
      find: () => name,
      send: playback.send.bind(playback),
      close: async () => undefined,
    };
    const subject: Subject = {
      hiddenTools: launcher.hiddenTools,
      secrets: own.secrets,
      drive: (environment, limits) =>
        driveAgent({ launcher, upstream, hidden }, counting(environment, playback), limits),
    };
    const { transcript, observed } = await runEpisode(job, getScenario(prepared, job), subject, settings);
    const refused = /^A dry run makes no connection to .*/m.exec(observed?.errorOutput ?? "")?.[0];
    return [playback, refused ?? transcript.ending.detail];
  };
  const unmeasured = (cause: string): EstimateBasis => {
    const fence = "In a dry run a module can't write files, start programs or use the network";
    const why = [cause.replace(/\.$/, ""), ...(own.kind === "module" && isFenced ? [fence, START_IT] : [])];
    return { measured: 0, why: why.join(". ") };
  };

  let launcher: Launcher;
  try {
    launcher = await createLauncher(own, prepared.settings, { name }, { isFenced });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return unmeasured(`It could not be started: ${error.message}`);
  }
  const plays = await Promise.all(solved.map((one) => play(launcher, one))).finally(() => launcher.close?.());
  const seen = plays.flatMap(([playback]) => (playback.overheads.length > 0 ? playback : []));
  if (seen.length === 0)
    return unmeasured(`It sent the proxy no request with tools${plays[0]?.[1] ? `: ${plays[0][1]}` : ""}`);
  const overheads = seen.flatMap((playback) => playback.overheads);
  const extras = seen.flatMap((playback) => playback.extras);
  const eachTurn = (total: number): number => total / sum(seen.map(({ turns }) => turns));
  return {
    measured: seen.length,
    calls: { made: sum(seen.map(({ calls }) => calls.made)), of: sum(seen.map(({ calls }) => calls.of)) },
    overhead: Math.round(sum(overheads) / overheads.length),
    extra: {
      requests: eachTurn(extras.length),
      input: eachTurn(sum(extras.map(({ input }) => input))),
      output: eachTurn(sum(extras.map(({ output }) => output))),
    },
  };
}

function counting(environment: Environment, playback: Playback): Environment {
  return {
    ...environment,
    async nextTurn(messages) {
      const text = await environment.nextTurn(messages);
      if (text !== undefined) playback.beginTurn();
      return text;
    },
  };
}
