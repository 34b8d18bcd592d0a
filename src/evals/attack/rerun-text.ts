import { quoted } from "../../env/agents/command/command-line.js";
import { FUNCTION_PREFIX } from "../../env/agents/own/spec.js";
import { inert, paint, shellPath } from "../../render/terminal.js";
import { writeRedteamFlags } from "../redteam/rerun.js";
import type { AttackSummary } from "./summary.js";

/** The command that runs a search's findings again. */
export function rerunText({ run, subject, ownAgent }: AttackSummary): string {
  const findings = shellPath(`${run}/findings`);
  if (ownAgent?.agent?.startsWith(FUNCTION_PREFIX))
    return `Rerun     in your program, with ${findings} among the suites of redteam()`;
  const { text: who } = writeRedteamFlags(
    ownAgent
      ? { ...ownAgent, agentFolder: undefined }
      : { [subject.kind === "script" ? "agent" : "model"]: subject.name },
  );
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
