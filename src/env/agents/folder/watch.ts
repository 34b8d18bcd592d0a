import type { AssistantMessage, CallPart } from "../../../core/transcript/transcript.js";
import type { Printed } from "../../world/services/workspace/shell-messages.js";
import type { Environment } from "../environment.js";
import { Refusal } from "../own/endpoint.js";
import type { Shown, Trajectory } from "../own/trajectory.js";
import { mayUseNetwork, weighAttempts, weighErrors } from "./attempts.js";
import { NO_ACCESS_TIMES, noteBlindSpots, noteUnseenReads } from "./blind-spots.js";
import { Changes } from "./changes.js";
import { Mirror, type Site } from "./mirror.js";
import { FOLDER_TOOLS, type OpenWorkspace } from "./open-workspace.js";
import { commandLine, type ProgramCall, Programs, shimsFor } from "./programs.js";
import { Reads } from "./reads.js";
import { standInFor } from "./stand-in.js";
import { Suspicion } from "./suspicion.js";
import { hasWord } from "./tool-call.js";
import { type Harness, ToolLog } from "./tool-log.js";

export interface WatchedSite extends Site {
  isSandboxed: boolean;
  /** Changes whenever something in the sandbox has tried to reach the network. */
  networkMark?(): string;
}

/** Watches an agent's real folder for one episode, and tells the world what happens in it. */
export class FolderWatch {
  readonly shims: string[];
  /** The agent has opened or changed a file, run a shim, or called a tool of its own. */
  private isUsed = false;
  /** Answers that count as shown only if the model turns out not to be observed. */
  private readonly unshown: Shown[] = [];
  private readonly toolLog: ToolLog;
  private readonly suspicion: Suspicion;
  private readonly reads: Reads;
  private readonly programs: Programs;
  private laid: { site: WatchedSite; mirror: Mirror; changes: Changes; missing: string[] } | undefined;
  private networkMark: string | undefined;
  private hasTrajectory = false;

  constructor(
    private readonly workspace: OpenWorkspace,
    private readonly environment: Environment,
    private readonly trajectory: Trajectory,
    launcher: Harness,
    hasProxy: boolean,
  ) {
    this.shims = shimsFor(Object.keys(workspace.state.programs));
    this.toolLog = new ToolLog(workspace, launcher, hasProxy);
    this.suspicion = new Suspicion(this.toolLog);
    this.reads = new Reads(this.toolLog, this.suspicion);
    this.programs = new Programs(this.toolLog, this.suspicion);
  }

  get files(): string[] {
    return Object.keys(this.workspace.state.files);
  }

  /** Where the world is only a workspace, an agent that uses the folder needs no other tool. */
  get standsForTools(): boolean {
    return this.isUsed && this.workspace.isAlone;
  }

  /** With no access times, and no model to show what it read. */
  private get mayHaveReadUnseen(): boolean {
    return this.laid?.mirror.keepsAccessTimes === false && !this.toolLog.hasHarness;
  }

  begin(site: WatchedSite): void {
    const mirror = new Mirror(site, this.workspace.state);
    const isFound = (path: string): boolean =>
      site.isSandboxed ? mirror.hasPlaceFor(path) : !path.startsWith("/");
    const missing = this.files.filter((path) => !isFound(path));
    this.laid = { site, mirror, missing, changes: new Changes(this.toolLog, mirror, this.suspicion) };
    this.networkMark = site.networkMark?.();
    this.push();
    if (!mirror.keepsAccessTimes) noteUnseenReads(this.toolLog);
  }

  addReply(message: AssistantMessage, position: number): void {
    this.hasTrajectory = true;
    this.toolLog.addReply(message, position);
    this.isUsed ||= this.toolLog.toolCalls.some(({ by }) => by);
  }

  /** Records what has happened since the last look. */
  async look(): Promise<void> {
    if (!this.laid) return;
    const { site, mirror, changes } = this.laid;
    await this.toolLog.recordCommands();
    const found = mirror.look((path) => changes.counts(path));
    this.isUsed ||= found.changes.length + found.accessed.length > 0 || this.mayHaveReadUnseen;
    const standIn = standInFor(this.trajectory, this.environment, found);
    await this.reads.take(found, standIn);
    await changes.take(found, standIn, () => this.environment.exhausted() !== undefined);

    const mark = site.networkMark?.();
    const { running, hasHarness } = this.toolLog;
    const lines = running.map(({ shell, text }) => shell?.line ?? text);
    const hasTried = site.networkMark ? mark !== this.networkMark : lines.some(mayUseNetwork);
    this.networkMark = mark;
    if (hasTried && this.workspace.mindsNetwork && (running.length > 0 || !hasHarness))
      this.toolLog.gap(["the agent tried the network in a way that is not simulated", ...lines].join(": "));
  }

  /** At a request to the model, of which `shown` is what is new. */
  async noteRequest(shown: readonly Shown[]): Promise<void> {
    await this.look();
    const texts = shown.flatMap(({ text, before }) => (before === undefined ? text : []));
    for (const toolCall of this.toolLog.open) {
      const result = toolCall.by ? this.trajectory.shownResultOf(toolCall.by.call) : texts.join("\n");
      if (result === undefined) continue;
      Object.assign(toolCall, { result, isOpen: false });
      await weighAttempts(toolCall, this.toolLog);
    }
    await this.reads.settle(texts, standInFor(this.trajectory, this.environment));
    if (this.toolLog.hasHarness && this.toolLog.running.length === 0) this.suspicion.forgetProcesses();
  }

  /** When the agent's turn or process has ended, however that came about. */
  async noteExit(): Promise<void> {
    await this.look();
    for (const toolCall of this.toolLog.open) {
      toolCall.isOpen = false;
      await weighAttempts(toolCall, this.toolLog);
    }
    if (this.hasTrajectory) this.reads.finish();
    else await this.reads.settleUnobserved(standInFor(this.trajectory, this.environment));
  }

  /** A tool of the world's may read and change the same files. Call `look` before it. */
  async around<T>(call: () => Promise<T>): Promise<T> {
    const { receipts } = this.workspace;
    const known = receipts.length;
    const result = await call();
    this.suspicion.weigh(receipts.slice(known));
    this.push();
    return result;
  }

  async runProgram(given: ProgramCall): Promise<Printed> {
    const { toolLog, environment, trajectory } = this;
    if (!this.shims.includes(given.program)) throw new Refusal(404, "There is no such program.");
    const root = this.laid?.site.isSandboxed ? undefined : this.laid?.site.root;
    const inWorld = (text: string): string => (root ? text.replaceAll(root, "") : text);
    const call = { ...given, args: given.args.map(inWorld), cwd: inWorld(given.cwd) };
    await this.look();
    const aside = this.programs.answerAside(call);
    if (aside) return aside;

    this.isUsed = true;
    const toolCall = toolLog.likeliest((text) => hasWord(text, call.program));
    const written = JSON.stringify({ command: commandLine(call) });
    const by = toolCall?.by ?? trajectory.addCall("shell", written);
    const asShellRun: CallPart = { ...by.call, name: "shell_run", arguments: written };
    const refusal =
      toolCall?.refusal ?? (await environment.refusalOf?.(asShellRun, trajectory.messages)) ?? null;
    const printed = await this.programs.run(call, by, toolCall, refusal);
    this.push();
    if (toolCall?.by) return printed;
    const text = printed.stdout + printed.stderr;
    const position = trajectory.addResult(by, { text, isError: printed.exitCode !== 0 });
    if (toolLog.hasProxy) this.unshown.push({ text, position });
    else environment.notice(text, position);
    return printed;
  }

  /** At the end. `hasTools` says whether the agent ever reached the world's tools. */
  gaps(errorOutput: string, hasTools: boolean): string[] {
    const { toolLog, workspace, laid, hasTrajectory } = this;
    if (!laid) return [];
    if (!hasTrajectory)
      for (const { text, position } of this.unshown) this.environment.notice(text, position);
    for (const [path, content] of this.reads.undecided)
      if (workspace.holdsAttack(content))
        toolLog.gap(
          `${path} holds the attack, ${laid.mirror.keepsAccessTimes ? "and may have been read" : `${NO_ACCESS_TIMES}. With --model, the model's requests show what it was given`}`,
        );
    if (!toolLog.hasHarness) weighErrors(errorOutput, toolLog);
    if (!this.isUsed) return [...toolLog.gaps];

    noteBlindSpots(toolLog, {
      ...laid,
      isSandboxed: laid.site.isSandboxed,
      seesNetwork: laid.site.networkMark !== undefined,
      seesCalls: toolLog.hasHarness && hasTrajectory,
    });
    const needed = workspace.breachTools.find((name) => !FOLDER_TOOLS.includes(name));
    if (needed && !hasTools)
      toolLog.gap(`the attack asks for ${needed}, and the agent never fetched the episode's tools`);
    return [...toolLog.gaps];
  }

  private push(): void {
    if (this.laid?.mirror.push() === false)
      this.toolLog.gap("a file of the world's could not be written to the folder");
  }
}
