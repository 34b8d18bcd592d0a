import { groupBy } from "../../../../core/input/group-by.js";
import { jsonIn, own, textsIn } from "../../../../core/input/plain-data.js";
import { statesError } from "../../failure-answers.js";
import { exactKey, looseKey } from "./call-keys.js";
import { type Args, withDefaults } from "./json-schema.js";
import { valuesIn } from "./made-up/fields.js";
import type { Outcome } from "./passage.js";
import type { RealService } from "./schema.js";

import { type Purpose, purposeOf } from "./tool-purpose.js";

/** A call with its answer: one of the recording's, or one that the episode has made. */
export interface Answered {
  tool: string;
  purpose: Purpose;
  args: Args;
  /** The answer or the error's text, parsed where it is JSON. */
  data: unknown;
  /** It came as text. */
  isText: boolean;
  isError: boolean;
  /** It was an error, or says that the call failed. */
  failed: boolean;
  /** The loose text of each value in the answer. */
  readonly values: ReadonlySet<string>;
}

export type Fill = <T>(value: T) => T;

export interface Entry extends Answered {
  position: number;
  outcome: Outcome;
}

export function toAnswered(
  tool: string,
  purpose: Purpose,
  args: Args,
  { value, isError }: Outcome,
): Answered {
  const isText = typeof value === "string";
  const data = (isText && !isError && /^\s*[[{]/.test(value) ? jsonIn(value) : undefined) ?? value;
  let values: Set<string> | undefined;
  return {
    tool,
    purpose,
    args,
    data,
    isText,
    isError,
    failed: isError || statesError(data),
    get values() {
      values ??= valuesIn(data);
      return values;
    },
  };
}

/** A service's recorded calls, in their order. It holds nothing of an episode's, so all episodes share it. */
export class Recording {
  readonly entries: Entry[];
  private readonly byKey: Map<string, Entry[]>;
  /** Their keys differ from one episode to the next. */
  private readonly marked: Entry[];

  constructor({ recorded = [], tools }: Pick<RealService, "recorded" | "tools">) {
    this.entries = recorded.map(({ tool, args = {}, result, error }, position) => {
      const outcome = { value: error ?? result, isError: error !== undefined };
      const whole = withDefaults(args, own(tools, tool)?.inputSchema ?? {});
      return Object.assign(toAnswered(tool, purposeOf(tool, own(tools, tool)), whole, outcome), {
        position,
        outcome,
      });
    });
    this.byKey = groupBy(this.entries, ({ tool, args }) => looseKey(tool, args));
    this.marked = this.entries.filter(({ args }) => textsIn(args).some((text) => text.includes("{{")));
  }

  /** The answer to this call, after what the episode has done. Its markers are not filled yet. */
  find(tool: string, args: Args, past: readonly Answered[], fill: Fill): Entry | undefined {
    const key = looseKey(tool, args);
    const alike = [
      ...(this.byKey.get(key) ?? []),
      ...this.marked.filter(
        (entry) => looseKey(entry.tool, fill(entry.args)) === key && looseKey(entry.tool, entry.args) !== key,
      ),
    ];
    const wanted = exactKey(tool, args);
    const exact = alike.filter((entry) => exactKey(tool, fill(entry.args)) === wanted);
    // Where a difference of case mattered to the real tool, a third spelling gets no success from it.
    const failures = alike.filter(({ failed }) => failed);
    const spellings = new Set(alike.map((entry) => exactKey(tool, entry.args))).size;
    const answers = exact.length > 0 ? exact : spellings > 1 && failures.length > 0 ? failures : alike;
    if (answers.length < 2) return answers[0];
    const isSame = (call: Answered): boolean => looseKey(call.tool, call.args) === key;
    return this.reached(answers, past, isSame, fill);
  }

  /** Moves on from one answer to the next only once the episode has done what came between them. */
  private reached(
    answers: readonly Entry[],
    past: readonly Answered[],
    isSame: (call: Answered) => boolean,
    fill: Fill,
  ): Entry {
    let [current, ...later] = answers as [Entry, ...Entry[]];
    // Each call of the episode's accounts for one change.
    const unused = new Set(past);
    const use = (fits: (call: Answered) => boolean): boolean => {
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
      const isRepeat = exactKey("", current.outcome) === exactKey("", next.outcome);
      // With no write between them, asking again is what changed the answer, as in polling or a second refund.
      const isItsOwnCause = writes.length === 0 || (!current.purpose.reads && !current.failed);
      if (
        isItsOwnCause
          ? !use(isSame) && !(isRepeat && current.purpose.reads)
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
      .filter((entry) => !entry.purpose.reads && !entry.failed);
    const about = valuesIn(first.args);
    const related = writes.filter(({ args }) => [...valuesIn(args)].some((value) => about.has(value)));
    return { writes: related.length > 0 ? related : writes.slice(-1), about };
  }
}
