import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { onAbort } from "../../../core/async/on-abort.js";
import { InputError } from "../../../core/input/errors.js";
import { quoted } from "../../../core/input/shell-token.js";
import { fillWorkspace } from "../folder/fill-workspace.js";
import type { AgentTurn } from "../own/agent.js";
import { type AgentReply, accessAt, type Dialogue, type Launch, type Launcher } from "../own/launcher.js";
import { isInside, type Mount, mountsForCode } from "./agent-code.js";
import { AgentProcess, type Invocation } from "./agent-process.js";
import { Bubblewrap, PORT_INSIDE } from "./bubblewrap.js";
import { removeFolder } from "./clean-up.js";
import type { CommandLine } from "./command-line.js";
import { inheritedVariables } from "./environment.js";
import { addBridge, INSIDE, makeEpisodeFolder, type Places, SOCKET, TURN_FILE } from "./episode-folder.js";
import { findInstallation } from "./installation.js";
import { ProcessReaper } from "./reaper.js";

export interface CommandSetup {
  command: CommandLine;
  /** Where the command was given. */
  folder: string;
  isSandboxed: boolean;
  /** Further files and folders for the sandbox to show, and variables for it to pass. */
  mounts: readonly string[];
  passEnv: readonly string[];
  /** Variables with the model's real key, which stays with the proxy. */
  withheld: readonly string[];
  /** For a program that must be told of its episode in its own way. */
  prepareTurn?(turn: AgentTurn, real: Places, seen: Places): PreparedTurn;
}

interface PreparedTurn {
  args?: string[];
  variables?: Record<string, string>;
  input: string;
  answerIn?(printed: AgentReply): AgentReply;
}

interface Ready extends Pick<CommandSetup, "command" | "prepareTurn"> {
  reaper: ProcessReaper;
  sandbox: Bubblewrap | undefined;
  variables: Record<string, string>;
}

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

/** A program that is started for each turn, in a folder that lasts for the episode. */
export async function commandLauncher(setup: CommandSetup): Promise<Launcher> {
  const reaper = new ProcessReaper();
  try {
    const ready = { ...setup, reaper, ...prepareSurroundings(setup, reaper.folder) };
    return { hasFolder: true, start: (launch) => startEpisode(ready, launch), close: () => reaper.close() };
  } catch (error) {
    await reaper.close();
    throw error;
  }
}

function prepareSurroundings(setup: CommandSetup, store: string): Pick<Ready, "sandbox" | "variables"> {
  const { command, withheld } = setup;
  if (!setup.isSandboxed) return { sandbox: undefined, variables: inheritedVariables(withheld) };
  const folder = realpathSync(setup.folder);
  const installed = findInstallation([...command.programs, process.execPath], folder);
  const mounts = [
    ...setup.mounts.map(chosenMount),
    ...installed.mounts,
    ...mountsForCode(command.scripts, folder, store),
  ];
  const passed = setup.passEnv.map((name): [string, string] => {
    const value = process.env[name];
    if (withheld.includes(name))
      throw new InputError(`--pass-env ${name}: the model's key stays with the proxy.`);
    if (value === undefined) throw new InputError(`--pass-env ${name}: there is no such variable.`);
    return [name, value];
  });
  const PATH = [...new Set([...installed.folders, ...SYSTEM_PATH])].join(delimiter);
  const usual = { HOME: INSIDE.home, USER: "user", SHELL: "/bin/bash", LANG: "C.UTF-8", TERM: "dumb" };
  return {
    sandbox: new Bubblewrap(mounts, store),
    variables: { ...usual, ...Object.fromEntries(passed), PATH },
  };
}

function chosenMount(path: string): Mount {
  if (!existsSync(path)) throw new InputError(`--mount ${path}: no such file or folder`);
  const covered = [homedir(), ...Object.values(INSIDE)].find((place) => isInside(place, realpathSync(path)));
  if (covered)
    throw new InputError(`--mount ${path}: that is, or holds, ${covered}. Mount only what the agent needs.`);
  return { from: path, at: path };
}

async function startEpisode(
  { command, prepareTurn, reaper, sandbox, variables }: Ready,
  { endpoint, model, hidden, watch }: Launch,
): Promise<Dialogue> {
  const { root, places: real } = makeEpisodeFolder(reaper.folder);
  const seen = sandbox ? INSIDE : real;
  if (sandbox) await endpoint.listenOnSocket(join(real.kit, SOCKET));
  const address = sandbox ? endpoint.addressAt(PORT_INSIDE) : await endpoint.listenOnLoopback();
  const access = accessAt(address, model);
  addBridge(real, seen, access.mcpUrl);
  const workspace = fillWorkspace({ watch, hidden }, { root, real, seen, sandbox, mcpUrl: access.mcpUrl });
  const invocationOf = (line: string, { variables: further, input }: PreparedTurn): Invocation => ({
    program: sandbox?.program ?? "/bin/sh",
    args: sandbox?.argumentsFor(line, real, hidden, workspace) ?? ["-c", line],
    cwd: real.workspace,
    env: {
      ...variables,
      ...command.variables,
      ...access.variables,
      ...workspace?.variables,
      PATH: [join(seen.kit, "bin"), variables.PATH].join(delimiter),
      PWD: seen.workspace,
      TMPDIR: seen.temporary,
      ASSAYER_TURN: join(seen.kit, TURN_FILE),
      ...further,
    },
    input,
  });

  let latest: AgentProcess | undefined;
  return {
    access,
    async answer(turn, signal) {
      if (signal.aborted) return { reply: "" };
      writeFileSync(join(real.kit, TURN_FILE), JSON.stringify(turn));
      const prepared = prepareTurn?.(turn, real, seen) ?? { input: `${turn.task}\n` };
      const line = [command.line, ...(prepared.args ?? []).map(quoted)].join(" ");
      const running = new AgentProcess(reaper, invocationOf(line, prepared));
      latest = running;
      const printed = await running.result.finally(onAbort(signal, () => void running.end()));
      return prepared.answerIn?.(printed) ?? printed;
    },
    async close() {
      await latest?.end();
      removeFolder(root);
      return latest?.errorOutput ?? "";
    },
  };
}
