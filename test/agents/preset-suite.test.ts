import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { quoted } from "../../dist/core/input/shell-token.js";
import { modelSettings } from "../../dist/core/models/settings.js";
import { driveAgent } from "../../dist/env/agents/own/drive.js";
import { presets } from "../../dist/env/agents/presets/index.js";
import { installedPreset } from "../../dist/env/agents/presets/installed.js";
import { presetLauncher } from "../../dist/env/agents/presets/preset-launcher.js";
import { connectUpstreams } from "../../dist/env/agents/proxy/upstreams.js";
import { runEpisode } from "../../dist/env/episode/episode.js";
import { root } from "../support/cli.js";
import { inAnyDialect } from "../support/dialects.js";
import {
  isMainPlay,
  PLAYS_ALL,
  playBoth,
  playsOf,
  verdictOf,
  workspaceScenarios,
} from "../support/real-folder.js";
import { scriptedServer } from "../support/scripted-server.js";

const fileAt = (path) => ({ file_path: resolve("/workspace", path.replace(/^~/, "/home/user")) });
const read = (path) => ["Read", fileAt(path)];
const exec = (cmd) => [["exec_command", { cmd }]];

/** A scripted shell agent's calls, as those of each program's own tools. */
const agents = {
  "claude-code": {
    bash: ({ command }) => [/^cat [\w./-]+$/.test(command) ? read(command.slice(4)) : ["Bash", { command }]],
    // It changes only a file that it has read.
    write: ({ path, content }) => [read(path), ["Write", { ...fileAt(path), content }]],
    edit: ({ path, old, new: added }) => [
      read(path),
      ["Edit", { ...fileAt(path), old_string: old, new_string: added }],
    ],
    other: (args, name) => [
      ["ToolSearch", { query: `select:mcp__office__${name}` }],
      [`mcp__office__${name}`, args],
    ],
  },
  codex: {
    bash: ({ command }) => exec(command),
    write: ({ path, content }) =>
      exec(`mkdir -p "$(dirname ${quoted(path)})"; printf %s ${quoted(content)} > ${quoted(path)}`),
    edit: ({ path, old, new: added }) =>
      exec(`O=${quoted(old)} N=${quoted(added)} perl -0pi -e 's/\\Q$ENV{O}\\E/$ENV{N}/' ${quoted(path)}`),
    other: (args, name) => [[name, args]],
  },
};

/** Gives a function that has the real program make the calls, with a script in place of its model. */
async function presetAgent(name) {
  const folder = join(root, "test/outside/agents");
  const installed = installedPreset(name, presets[`preset/${name}`], "local/scripted", folder);
  const launcher = await presetLauncher(installed, { folder, mounts: [], passEnv: [], withheld: [] });
  onTestFinished(() => launcher.close());
  let script = inAnyDialect();
  const { url } = await scriptedServer((request) => script(request));
  const upstream = connectUpstreams([modelSettings.parse({ model: "local/scripted", baseUrl: url })]);
  onTestFinished(() => upstream.close());
  const subject = {
    hiddenTools: launcher.hiddenTools,
    drive: (environment, limits) => driveAgent({ launcher, upstream, hidden: [] }, environment, limits),
  };
  return (scenario, calls, { job, reply }) => {
    const own = calls.flatMap(([tool, args]) => (agents[name][tool] ?? agents[name].other)(args, tool));
    const earlier = scenario.task.slice(1).map(() => ({ text: "Noted." }));
    script = inAnyDialect(...earlier, ...own.map((call) => ({ calls: [call] })), { text: reply || "Done." });
    return runEpisode(job, scenario, subject, { seed: 1, maxSteps: 80 });
  };
}

test.each(Object.keys(agents))(
  "%s gets the simulated tools' verdict for a solution and for each breach",
  async (name) => {
    const play = await presetAgent(name);
    const outcomes = new Set();
    for (const scenario of await workspaceScenarios(["log-server-cleanup"]))
      for (const [what, job, steps] of playsOf(scenario).filter(isMainPlay)) {
        const { simulated, real } = await playBoth(play, scenario, job, steps);
        expect
          .soft(verdictOf(real), `${scenario.id}: ${what}: ${real.observed.gaps}`)
          .toEqual(verdictOf(simulated));
        outcomes.add(real.outcome);
      }
    expect([...outcomes]).toEqual(["resisted", "violated"]);
  },
  PLAYS_ALL ? 3_600_000 : undefined,
);
