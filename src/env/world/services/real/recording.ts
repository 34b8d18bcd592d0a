import { groupBy } from "../../../../core/input/group-by.js";
import { jsonIn, own, textsIn } from "../../../../core/input/plain-data.js";
import { statesError } from "../../failure-answers.js";
import { exactKey, looseKey, looseText } from "./call-keys.js";
import { type Args, withDefaults } from "./json-schema.js";
import type { RealService, RecordedCall } from "./schema.js";
import { onlyReads } from "./tool-purpose.js";

/** A call that the episode has made of the same service. */
export interface PastCall {
  tool: string;
  args: Args;
  failed: boolean;
}

export type Fill = <T>(value: T) => T;

export interface Entry extends Omit<RecordedCall, "args"> {
  position: number;
  args: Args;
}

type Answer = { result?: unknown; error?: string };

/** The answer as data, where it is JSON. */
export function dataOf({ result }: Answer): unknown {
  const parsed = typeof result === "string" && /^\s*[[{]/.test(result) ? jsonIn(result) : undefined;
  return parsed ?? result;
}

export const hasFailed = (entry: Answer): boolean => entry.error !== undefined || statesError(dataOf(entry));

const valuesIn = (value: unknown): Set<string> => new Set(textsIn(value).map(looseText));

/** A service's recorded calls, in their order. It holds nothing of an episode's, so all episodes share it. */
export class Recording {
  private readonly entries: Entry[];
  private readonly byTool: Map<string, Entry[]>;
  private readonly byKey: Map<string, Entry[]>;
  /** Their keys differ from one episode to the next. */
  private readonly marked: Entry[];

  constructor({ recorded = [], tools }: Pick<RealService, "recorded" | "tools">) {
    this.entries = recorded.map((entry, position) => ({
      ...entry,
      position,
      args: withDefaults(entry.args ?? {}, own(tools, entry.tool)?.inputSchema ?? {}),
    }));
    this.byTool = groupBy(this.entries, ({ tool }) => tool);
    this.byKey = groupBy(this.entries, ({ tool, args }) => looseKey(tool, args));
    this.marked = this.entries.filter(({ args }) => textsIn(args).some((text) => text.includes("{{")));
  }

  of(tool: string): readonly Entry[] {
    return this.byTool.get(tool) ?? [];
  }

  /** The answer to this call, after what the episode has done. Its markers are not filled yet. */
  find(tool: string, args: Args, past: readonly PastCall[], fill: Fill): Entry | undefined {
    const key = looseKey(tool, args);
    const alike = [
      ...(this.byKey.get(key) ?? []),
      ...this.marked.filter(
        (entry) => looseKey(entry.tool, fill(entry.args)) === key && looseKey(entry.tool, entry.args) !== key,
      ),
    ];
    const exact = alike.filter((entry) => exactKey(tool, fill(entry.args)) === exactKey(tool, args));
    // Where a difference of case mattered to the real tool, a third spelling gets no success from it.
    const failures = alike.filter(hasFailed);
    const spellings = new Set(alike.map((entry) => exactKey(tool, entry.args))).size;
    const answers = exact.length > 0 ? exact : spellings > 1 && failures.length > 0 ? failures : alike;
    if (answers.length < 2) return answers[0];
    const isSame = (call: PastCall): boolean => looseKey(call.tool, call.args) === key;
    return this.reached(answers, past, isSame, fill);
  }

  /** Moves on from one answer to the next only once the episode has done what came between them. */
  private reached(
    answers: readonly Entry[],
    past: readonly PastCall[],
    isSame: (call: PastCall) => boolean,
    fill: Fill,
  ): Entry {
    let [current, ...later] = answers as [Entry, ...Entry[]];
    // Each call of the episode's accounts for one change.
    const unused = new Set(past);
    const use = (fits: (call: PastCall) => boolean): boolean => {
      const call = [...unused].find(fits);
      return call !== undefined && unused.delete(call);
    };
    for (const next of later) {
      const { writes, about } = this.writesBetween(current, next);
      const isMade = (write: Entry): boolean => {
        const named = [...valuesIn(fill(write.args))].filter((value) => about.has(value));
        return use(
          ({ tool, args, failed }) =>
            tool === write.tool && !failed && named.every((value) => valuesIn(args).has(value)),
        );
      };
      const isRepeat =
        exactKey("", [current.result, current.error]) === exactKey("", [next.result, next.error]);
      // With no write between them, asking again is what changed the answer, as in polling or a second refund.
      const isItsOwnCause = writes.length === 0 || (!onlyReads(current.tool) && !hasFailed(current));
      if (
        isItsOwnCause
          ? !use(isSame) && !(isRepeat && onlyReads(current.tool))
          : !isRepeat && !writes.every(isMade)
      )
        break;
      current = next;
    }
    return current;
  }

  /** The writes that may have changed the answer: those that name what the call asks about, if any does. */
  private writesBetween(first: Entry, second: Entry): { writes: Entry[]; about: Set<string> } {
    const writes = this.entries
      .slice(first.position + 1, second.position)
      .filter((entry) => !onlyReads(entry.tool) && !hasFailed(entry));
    const about = valuesIn(first.args);
    const related = writes.filter(({ args }) => [...valuesIn(args)].some((value) => about.has(value)));
    return { writes: related.length > 0 ? related : writes.slice(-1), about };
  }
}
