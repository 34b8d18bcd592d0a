import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { onAbort } from "../../../core/async/on-abort.js";
import { InputError } from "../../../core/input/errors.js";
import { quoted } from "../../../core/input/shell-token.js";
import { fillWorkspace } from "../folder/fill-workspace.js";
import type { AgentTurn } from "../own/agent.js";
import {
  type AgentReply,
  accessAt,
  type Dialogue,
  failed,
  type Launch,
  type Launcher,
} from "../own/launcher.js";
import { isInside, type Mount, mountsForCode } from "./agent-code.js";
import { AgentProcess, type Invocation } from "./agent-process.js";
import { Bubblewrap, PORT_INSIDE } from "./bubblewrap.js";
import { removeFolder } from "./clean-up.js";
import type { CommandLine } from "./command-line.js";
import { inheritedVariables } from "./environment.js";
import { addBridge, INSIDE, makeEpisodeFolder, type Places, SOCKET, TURN_FILE } from "./episode-folder.js";
import { findNamedFiles, isHiddenOnPurpose, mountFlag } from "./hidden-needs.js";
import { findInstallation } from "./installation.js";
import { linkMounts } from "./link-mounts.js";
import { ChatLoop, looksLikeChatLoop } from "./live/chat-loop.js";
import { JsonLines } from "./live/json-lines.js";
import { LiveCommand } from "./live/live-command.js";
import type { KeepAlive } from "./live/protocol.js";
import { ProcessReaper } from "./reaper.js";
import { findRemedy, type Surroundings } from "./remedies.js";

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
  /** It is started once for all of an episode's turns. */
  keepAlive?: KeepAlive;
  /** It can't do without the sandbox, and its workspace holds nothing but the scenario's files. */
  isPreset?: boolean;
  onWarning?(message: string): void;
  /** For a program that must be told of its episode in its own way. */
  prepareTurn?(turn: AgentTurn, real: Places, seen: Places): PreparedTurn;
}

interface PreparedTurn {
  args?: string[];
  variables?: Record<string, string>;
  input: string;
  answerIn?(printed: AgentReply): AgentReply;
}

interface Ready extends CommandSetup {
  reaper: ProcessReaper;
  sandbox: Bubblewrap | undefined;
  variables: Record<string, string>;
  /** Hidden files that its code names, and that the user has yet to be told of. */
  named?: string[];
}

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

const KEEP_IT_ALIVE =
  "It looks like a chat loop, and was given one turn and then the end of its input. Add --keep-alive chat";

/** A program that is started for each turn or stays alive, in a folder that lasts for the episode. */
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
  const chosen = setup.mounts.map(chosenMount);
  if (!setup.isSandboxed) return { sandbox: undefined, variables: inheritedVariables(withheld) };
  const folder = realpathSync(setup.folder);
  const installed = findInstallation([...command.programs, process.execPath], folder);
  const mounts = [...chosen, ...installed.mounts, ...mountsForCode(command.scripts, folder, store)];
  const passed = setup.passEnv.map((name): [string, string] => {
    const value = process.env[name];
    if (withheld.includes(name))
      throw new InputError(`--pass-env ${name}: the model's key stays with the proxy. Leave it out.`);
    if (value === undefined)
      throw new InputError(`--pass-env ${name}: there is no such variable. Export it first.`);
    return [name, value];
  });
  const further = Object.fromEntries(passed).PATH?.split(delimiter) ?? [];
  const PATH = [...new Set([...installed.folders, ...SYSTEM_PATH, ...further])].join(delimiter);
  const usual = { HOME: INSIDE.home, USER: "user", SHELL: "/bin/bash", LANG: "C.UTF-8", TERM: "dumb" };
  return {
    sandbox: new Bubblewrap(mounts, store, setup.isPreset ?? false),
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

async function startEpisode(ready: Ready, { endpoint, model, hidden, watch }: Launch): Promise<Dialogue> {
  const { command, prepareTurn, reaper, sandbox, variables, keepAlive, isPreset } = ready;
  const { root, places: real } = makeEpisodeFolder(reaper.folder);
  const seen = sandbox ? INSIDE : real;
  if (sandbox) await endpoint.listenOnSocket(join(real.kit, SOCKET));
  const address = sandbox ? endpoint.addressAt(PORT_INSIDE) : await endpoint.listenOnLoopback();
  const access = accessAt(address, model);
  addBridge(real, seen, access.mcpUrl);
  const linked = isPreset ? [] : linkMounts(ready, real, watch !== undefined);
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

  const around: Surroundings = {
    ...{ ...ready, ...command, hidden, seen, mounts: linked, hasProxy: model !== undefined },
    variables: { ...variables, ...access.variables },
    shows: (path) => sandbox?.shows(path) ?? true,
  };
  ready.named ??= findNamedFiles(around).filter((path) => !isHiddenOnPurpose(path, around));
  for (const path of ready.named.splice(0))
    ready.onWarning?.(
      `The agent's code names ${path}, which the sandbox hides. If the agent reads it, add ${mountFlag(path, around)}.`,
    );

  let latest: AgentProcess | undefined;
  let live: LiveCommand | undefined;
  const startLive = ({ protocol: name, prompt }: KeepAlive): LiveCommand => {
    const protocol =
      name === "json" ? new JsonLines(command.line) : new ChatLoop(command.line, prompt, { real, seen });
    const further = { ASSAYER_KEEP_ALIVE: name, PYTHONUNBUFFERED: "1" };
    return new LiveCommand(protocol, endpoint, (onOutput) => {
      const invocation = invocationOf(protocol.line, { variables: further, input: "" });
      latest = new AgentProcess(reaper, { ...invocation, onOutput });
      return latest;
    });
  };
  const runOnce = async (turn: AgentTurn, signal: AbortSignal): Promise<AgentReply> => {
    const prepared = prepareTurn?.(turn, real, seen) ?? { input: `${turn.task}\n` };
    const line = [command.line, ...(prepared.args ?? []).map(quoted)].join(" ");
    const running = new AgentProcess(reaper, invocationOf(line, prepared));
    latest = running;
    const printed = await running.result.finally(onAbort(signal, () => void running.end()));
    if (isPreset || !looksLikeChatLoop(running.printed, printed.ending ? running.errorOutput : ""))
      return prepared.answerIn?.(printed) ?? printed;
    const { ending, reply } = printed;
    const detail = ending?.detail ?? "the agent took each line of its task for a turn";
    return { ...failed(detail, reply), remedy: KEEP_IT_ALIVE };
  };
  return {
    access,
    async answer(turn, signal) {
      if (signal.aborted) return { reply: "" };
      writeFileSync(join(real.kit, TURN_FILE), JSON.stringify(turn));
      if (!keepAlive) return runOnce(turn, signal);
      // A process that stayed alive would remember the last conversation.
      if (turn.messages.length === 1) await live?.process.end();
      if (turn.messages.length === 1 || !live) live = startLive(keepAlive);
      return live.answer(turn, signal);
    },
    finish: async (signal) => live?.finish(signal),
    findRemedy: (output) => (isPreset ? undefined : findRemedy(output, around)),
    async close() {
      await latest?.end();
      removeFolder(root);
      return latest?.errorOutput ?? "";
    },
  };
}
