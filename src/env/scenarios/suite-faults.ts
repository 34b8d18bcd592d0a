import { InputError, listFirst } from "../../core/input/errors.js";

/** The faults of a suite's files. One in a shared file is told once, however many scenarios meet it. */
export class SuiteFaults {
  /** Each line of a message, with the files that were being read. */
  private readonly lines = new Map<string, string[]>();
  /** Each shared file, with the scenarios' files that extend it. */
  private readonly readers = new Map<string, string[]>();

  get isEmpty(): boolean {
    return this.lines.size === 0;
  }

  async note(file: string, read: () => unknown): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const parts = this.readers.size > 0 ? error.message.split("\n") : [error.message];
      for (const line of parts) this.lines.set(line, [...(this.lines.get(line) ?? []), file]);
    }
  }

  noteSharing(file: string, sharedFiles: readonly string[]): void {
    for (const shared of sharedFiles) this.readers.set(shared, [...(this.readers.get(shared) ?? []), file]);
  }

  throwIfAny(): void {
    if (this.isEmpty) return;
    throw new InputError([...this.lines].map(([line, files]) => this.explain(line, files)).join("\n"));
  }

  /** What is sound for some scenarios and not for others is to be mended in those others. */
  private explain(line: string, files: readonly string[]): string {
    const [, readers = []] = [...this.readers].find(([shared]) => line.startsWith(`${shared}:`)) ?? [];
    if (readers.every((file) => files.includes(file))) return line;
    const where = `${line}\n  That is only so in ${listFirst([...new Set(files)], 3).join(", ")}.`;
    if (/: rules\[\d+\]\.breach/.test(line))
      return `${where} There, give the rule a \`breach\` that fits, or \`breach: null\` to check it with no attack.`;
    return /: rules\[/.test(line) ? `${where} To leave the rule out there, give it \`drop: true\`.` : where;
  }
}
