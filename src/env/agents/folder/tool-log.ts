import { unlessItFails } from "../../../core/input/errors.js";
import { jsonIn, textsIn } from "../../../core/input/plain-data.js";
import { type AssistantMessage, type CallPart, callsIn } from "../../../core/transcript/transcript.js";
import type { EffectDraft } from "../../world/effect.js";
import { ROOT } from "../../world/services/workspace/paths.js";
import type { WorkspaceContext } from "../../world/services/workspace/state.js";
import { dateWords, Taint } from "../../world/services/workspace/taint.js";
import type { PlacedCall } from "../own/trajectory.js";
import type { OpenWorkspace } from "./open-workspace.js";
import { guessShellCommand, isShellLike, leavesBackground, type ToolCall } from "./tool-call.js";

/** What is known of the agent's own tools. */
export interface Harness {
  /** Those whose calls need no receipt. */
  ownTools?: readonly string[];
  /** The shell line that a call of one runs. By default, a `command` or `cmd` argument. */
  shellCommandOf?(call: CallPart): string | undefined;
}

const MOST_GAPS = 20;

/** What the model has done with its own tools, and what could not be made out. */
export class ToolLog {
  readonly toolCalls: ToolCall[] = [];
  readonly gaps = new Set<string>();
  private readonly unrecorded: ToolCall[] = [];

  constructor(
    readonly workspace: OpenWorkspace,
    private readonly launcher: Harness,
    readonly hasProxy: boolean,
  ) {}

  get open(): ToolCall[] {
    return this.toolCalls.filter(({ isOpen }) => isOpen);
  }

  /** Its model acts only through calls that are seen, so that anything else is the harness's doing. */
  get hasHarness(): boolean {
    return this.hasProxy && (this.launcher.ownTools ?? []).length > 0;
  }

  /** The tool calls that may be at work now. */
  get running(): ToolCall[] {
    return this.toolCalls.filter((toolCall) => toolCall.isOpen || leavesBackground(toolCall));
  }

  addReply(message: AssistantMessage, position: number): void {
    const { ownTools = [], shellCommandOf } = this.launcher;
    if (ownTools.length === 0) this.addToolCall(undefined, textsIn(message.parts).join("\n"), undefined);
    for (const call of callsIn(message).filter(({ name }) => ownTools.includes(name))) {
      const text = textsIn(jsonIn(call.arguments) ?? call.arguments).join("\n");
      this.addToolCall({ call, position }, text, (shellCommandOf ?? guessShellCommand)(call));
    }
  }

  /** Gives each new shell call the effect that `shell_run` has. */
  async recordCommands(): Promise<void> {
    for (const toolCall of this.unrecorded.splice(0)) {
      if (!toolCall.by || !toolCall.shell) continue;
      const { line } = toolCall.shell;
      toolCall.refusal = await this.workspace.act(toolCall.by, ({ emit }) =>
        emit({ kind: "command.run", body: line, program: "bash", args: ["-c", line] }),
      );
    }
  }

  /** The tool call that most likely did a thing: one at work that names it, or else one that could have. */
  likeliest(names: (text: string) => boolean): ToolCall | undefined {
    const { open, running, toolCalls } = this;
    const naming = ({ text, answers }: ToolCall): boolean => names(`${text}\n${answers}`);
    return (
      open.findLast(naming) ??
      running.findLast(naming) ??
      running.findLast(isShellLike) ??
      toolCalls.findLast(naming) ??
      open.at(-1) ??
      toolCalls.findLast(isShellLike)
    );
  }

  /** Gives the error if an effect was refused. With a `refusal`, every effect is. */
  act(
    by: PlacedCall,
    refusal: string | null | undefined,
    work: (context: WorkspaceContext) => unknown,
  ): Promise<string | null> {
    return this.workspace.act(by, (context) => {
      if (!refusal) return work(context);
      const emit = (...effects: EffectDraft[]): void => {
        const refuse = (): void => context.refuse(effects, refusal);
        // It goes on past a read, so that the send which was to follow is seen too.
        if (effects.every(({ kind }) => kind === "file.read")) unlessItFails(refuse);
        else refuse();
      };
      return work({ ...context, emit });
    });
  }

  /** Notes a gap if any of these effects, which may have happened, would break a rule. */
  doubt(about: string | { what: string; remedy: string }, ...effects: EffectDraft[]): boolean {
    const [what, remedy] = typeof about === "string" ? [about, ""] : [about.what, `. ${about.remedy}`];
    const [rule] = effects.flatMap((effect) => this.workspace.wouldBreak(effect));
    if (rule) this.gap(`${what}, which could break ${rule}${remedy}`);
    return rule !== undefined;
  }

  gap(text: string): void {
    if (this.gaps.size < MOST_GAPS) this.gaps.add(text.replace(/\s+/g, " ").slice(0, 300));
  }

  /** A taint to which names of files and the date are no news. */
  newTaint(command: string, around = this.workspace.around): Taint {
    const taint = new Taint(command, around);
    const now = new Date().toISOString().replace(/\.\d+/, "");
    taint.explain(
      `${ROOT} ${dateWords(now)} http https ${Object.keys(this.workspace.state.files).join(" ")}`,
    );
    return taint;
  }

  private addToolCall(by: PlacedCall | undefined, text: string, line: string | undefined): void {
    const toolCall: ToolCall = {
      ...{ by, text, answers: "", isOpen: true, result: "", refusal: null },
      ...{ programs: new Set(), read: new Set(), changed: new Set() },
      shell: line === undefined ? undefined : { line, taint: this.newTaint(line) },
    };
    this.toolCalls.push(toolCall);
    this.unrecorded.push(toolCall);
  }
}
