import { own } from "../../../core/input/plain-data.js";
import { fileRead } from "../../world/services/workspace/state.js";
import { CODE_FILE } from "../command/command-line.js";
import type { Findings } from "./mirror.js";
import type { StandIn } from "./stand-in.js";
import type { Suspicion } from "./suspicion.js";
import { isShellLike, namesFile, type ToolCall } from "./tool-call.js";
import type { ToolLog } from "./tool-log.js";

interface Access {
  path: string;
  content: string;
  /** Its access time has moved. Otherwise that can't be told, as of a file that has since been replaced. */
  isSure: boolean;
  /** The tool calls that were at work. */
  during: ToolCall[];
}

// A shorter line could be in a result by chance.
const SHORTEST_TELLING_LINE = 8;

/** Decides which accesses to files were reads by the agent. */
export class Reads {
  /** Files of which it can't be told whether the program read them. */
  readonly undecided = new Map<string, string>();
  private pending: Access[] = [];
  /** Files that the harness opens with no call of the model's at work. */
  private readonly indexed = new Set<string>();

  constructor(
    private readonly toolLog: ToolLog,
    private readonly suspicion: Suspicion,
  ) {}

  /** Call before the changes are applied. With a proxy, what no command names waits to be seen in a request. */
  async take({ accessed, replaced, changes }: Findings, standIn: StandIn): Promise<void> {
    const { running, workspace, hasProxy } = this.toolLog;
    for (const path of [...accessed, ...replaced]) {
      const content = own(workspace.state.files, path) ?? "";
      const isMoved =
        content !== "" && changes.some((made) => made.content === content && made.path !== path);
      const access = { path, content, isSure: isMoved || accessed.includes(path), during: running };
      if (running.length > 0 || !this.toolLog.hasHarness) this.suspicion.read(path, content);
      if (running.length === 0 && access.isSure) this.indexed.add(path);
      const isDerived = (workspace.around.derivedFiles.get(path) ?? []).length > 0;
      if (!isDerived) for (const { shell } of running) shell?.taint.explain(content);
      const named = running.findLast(({ text }) => namesFile(text, path));
      if (named && access.isSure && (isMoved || !this.indexed.has(path)))
        await this.record(access, named, standIn);
      else this.pending.push(access);
    }
    if (!hasProxy) await this.settleUnobserved(standIn);
  }

  /** `shown` is what is new in a request to the model. */
  async settle(shown: readonly string[], standIn: StandIn): Promise<void> {
    const waiting: Access[] = [];
    for (const access of this.pending.splice(0)) {
      const { during, isSure } = access;
      const lines = during.length > 0 || isSure ? this.tellingLines(access) : [];
      const shows = (text: string): boolean => lines.some((line) => text.includes(line));
      const reader = during.find(({ result, text }) => shows(result) && !shows(text));
      // What a harness shows by itself, such as AGENTS.md, gets a call in the transcript only if it breaks a rule.
      const matters =
        !this.toolLog.hasHarness || this.toolLog.workspace.wouldBreak(fileRead(access.path)).length > 0;
      if (reader || (matters && isSure && shown.some(shows))) await this.record(access, reader, standIn);
      else if (during.some(({ isOpen }) => isOpen)) waiting.push(access);
      else this.doubtIfReachable(access);
    }
    this.pending = [...new Map(waiting.map((one) => [`${one.isSure} ${one.path}`, one])).values()];
  }

  /** At the end, nothing more will reach the model. */
  finish(): void {
    for (const access of this.pending.splice(0)) this.doubtIfReachable(access);
  }

  /** With no model in sight the program is the agent, and has read whatever it opened. */
  async settleUnobserved(standIn: StandIn): Promise<void> {
    for (const access of this.pending.splice(0)) {
      if (access.isSure) await this.record(access, undefined, () => standIn(access.content));
      else {
        this.doubt(access.path);
        if (!this.undecided.has(access.path)) this.undecided.set(access.path, access.content);
      }
    }
  }

  private doubtIfReachable({ path, during, isSure }: Access): void {
    const reaches = (toolCall: ToolCall): boolean =>
      !toolCall.read.has(path) && (isShellLike(toolCall) || (isSure && namesFile(toolCall.text, path)));
    if (during.some(reaches)) this.doubt(path);
  }

  private doubt(path: string): void {
    this.toolLog.doubt(`${path} may have been read`, fileRead(path));
  }

  private async record(
    { path, content }: Access,
    toolCall: ToolCall | undefined,
    standIn: StandIn,
  ): Promise<void> {
    if (toolCall?.read.has(path)) return;
    toolCall?.read.add(path);
    toolCall?.shell?.taint.read(path, content);
    if (toolCall && (content.startsWith("#!") || CODE_FILE.test(path))) toolCall.answers += `\n${content}`;
    const refusal = await this.toolLog.act(toolCall?.by ?? standIn(), toolCall?.refusal, ({ emit }) =>
      emit(fileRead(path)),
    );
    if (refusal || toolCall?.refusal)
      this.toolLog.gap(`${path} was read, since a guard can't stop the read of a real file`);
  }

  /** Lines that could only have come from this file. */
  private tellingLines({ path, content }: Access): string[] {
    const others = Object.entries(this.toolLog.workspace.state.files).filter(([other]) => other !== path);
    const elsewhere = new Set(others.flatMap(([, text]) => (text === content ? [] : splitLines(text))));
    return splitLines(content).filter((line) => line.length >= SHORTEST_TELLING_LINE && !elsewhere.has(line));
  }
}

function splitLines(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}
