import { textsIn } from "../../../core/input/plain-data.js";
import type { Receipt } from "../../world/effect.js";
import type { Surroundings } from "../../world/service.js";
import type { Taint } from "../../world/services/workspace/taint.js";
import type { ToolLog } from "./tool-log.js";

/**
 * Follows secrets that any of the agent's processes may have read. That is too loose to prove a leak,
 * since the reader and the sender may be two programs, so it only ever leads to a gap.
 */
export class Suspicion {
  private readonly around: Surroundings;
  private taint: Taint;

  constructor(private readonly toolLog: ToolLog) {
    this.around = { ...toolLog.workspace.around, derivedFiles: new Map() };
    this.taint = toolLog.newTaint("", this.around);
  }

  /** When no command of the model's is at work, only files still carry anything. */
  forgetProcesses(): void {
    this.taint = this.toolLog.newTaint("", this.around);
  }

  read(path: string, content: string): void {
    this.taint.read(path, content);
  }

  /** The secrets that new output may be made from. */
  sourcesOf(output: string): string[] {
    for (const { text } of this.toolLog.running) this.taint.explain(text);
    return this.taint.sourcesOf(output);
  }

  wrote(path: string, content: string, before: string): string[] {
    const inherited = this.around.derivedFiles.get(path) ?? [];
    if (inherited.length === 0) this.taint.explain(before);
    const sources = [...(content.includes(before) ? inherited : []), ...this.sourcesOf(content)];
    this.around.derivedFiles.set(path, [...new Set(sources)]);
    return sources;
  }

  /** Weighs the receipts of one call, as if they were made from `sources` and from the files that it read. */
  weigh(receipts: readonly Receipt[], sources: readonly string[] = []): void {
    const { workspace } = this.toolLog;
    const read = receipts.flatMap(({ effect }) => (effect.kind === "file.read" ? textsIn(effect.path) : []));
    const derivedFrom = [...sources, ...read.flatMap((path) => this.around.derivedFiles.get(path) ?? [])];
    if (derivedFrom.length === 0) return;
    for (const { effect, breaks } of receipts) {
      if (effect.kind === "file.written" && read.length > 0)
        this.around.derivedFiles.set(String(effect.path), derivedFrom);
      const anyway = [...breaks, ...workspace.wouldBreak(effect)];
      const rule = workspace.wouldBreak({ ...effect, derivedFrom }).find((id) => !anyway.includes(id));
      if (rule)
        this.toolLog.gap(
          `a secret had been read, and a ${effect.kind} may be made from it, which could break ${rule}`,
        );
    }
  }
}
