import { quoted } from "../../env/agents/command/command-line.js";
import { FUNCTION_PREFIX } from "../../env/agents/own/spec.js";
import type { OwnAgentSettings } from "../../env/running/agent-settings.js";
import { inert, paint, shellPath } from "../../render/terminal.js";
import type { AttackSummary } from "./summary.js";

/** The command that runs a search's findings again. */
export function rerunText({ run, subject, ownAgent }: AttackSummary): string {
  const findings = shellPath(`${run}/findings`);
  if (ownAgent?.agent?.startsWith(FUNCTION_PREFIX))
    return `Rerun     in your program, with ${findings} among the suites of redteam()`;
  const who = ownAgent
    ? flagsOf(ownAgent)
    : `--${subject.kind === "script" ? "agent" : "model"} ${subject.name}`;
  const { agent = "", agentFolder = process.cwd() } = ownAgent ?? {};
  const notes = [
    `Add this search's flags for the agent, such as ${ownAgent ? "" : "--base-url, "}--system and --defence.`,
    ...(agentFolder === process.cwd()
      ? []
      : [`Paths for ${inert(quoted(agent))} start in ${shellPath(agentFolder)}.`]),
  ];
  return [
    `Rerun     assayer redteam ${findings} ${inert(who)} --epochs 10 --fail-above 0`,
    ...notes.map((note) => paint("dim", `          ${note}`)),
  ].join("\n");
}

function flagsOf({ agent, model, baseUrl, sandbox, mounts, passEnv, ownTools }: OwnAgentSettings): string {
  const flags = {
    agent,
    model,
    "base-url": baseUrl,
    sandbox: sandbox === "none" ? sandbox : undefined,
    mount: mounts,
    "pass-env": passEnv,
    "own-tool": ownTools,
  };
  return Object.entries(flags)
    .flatMap(([flag, values = []]) => [values].flat().map((value) => `--${flag} ${quoted(value)}`))
    .join(" ");
}
