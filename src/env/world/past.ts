import { jsonIn } from "../../core/input/plain-data.js";
import type { CallView } from "./expression/functions.js";
import { toCel } from "./expression/values.js";
import { statesError, suggestsError } from "./failure-answers.js";
import { Sources } from "./sources.js";
import type { Exchange } from "./talk/exchange.js";

/** `awaited` has had no answer yet. `doubtful` did happen, but ended in an error. */
export type Status = "succeeded" | "awaited" | "doubtful" | "failed";

/** An answer as `results` gives it. An id that is all digits stays text, to equal the argument that names it later. */
export function resultIn(answer: unknown): unknown {
  const parsed = typeof answer === "string" ? jsonIn(answer) : undefined;
  return parsed === undefined || typeof parsed === "number" ? answer : parsed;
}

/** A call that reached its tool, whether or not it had an effect. */
export class Call {
  readonly steps: { status: Status }[] = [];
  readonly args: unknown;
  /** The answer may be a part of the state, so it is kept as JSON. */
  private answer: { json: string; isError: boolean } | undefined;
  private read: Reading | undefined;

  constructor(
    readonly tool: string,
    args: unknown,
  ) {
    this.args = toCel(args);
  }

  /** `value` is the tool's answer, or the text of its error. */
  settle(value: unknown, isError: boolean): void {
    this.answer = { json: JSON.stringify(value) ?? "null", isError };
    this.read = undefined;
  }

  asFailed(): Call {
    const failed = new Call(this.tool, {});
    failed.settle("", true);
    return failed;
  }

  get status(): Status {
    return this.steps.some(({ status }) => status === "doubtful") ? "doubtful" : this.reading.status;
  }

  get mayHaveFailed(): boolean {
    return this.reading.mayHaveFailed && this.status === "succeeded";
  }

  get view(): CallView {
    return this.reading.view;
  }

  private get reading(): Reading {
    if (this.read) return this.read;
    const { json = "null", isError } = this.answer ?? {};
    const result = resultIn(JSON.parse(json));
    const answered = isError ? "failed" : statesError(result) ? "doubtful" : "succeeded";
    const view = { args: this.args, result: toCel(result) };
    this.read = { status: this.answer ? answered : "awaited", mayHaveFailed: suggestsError(result), view };
    return this.read;
  }
}

interface Reading {
  status: Status;
  mayHaveFailed: boolean;
  view: CallView;
}

/** What has happened beside the effects. */
export class Past {
  readonly calls: Call[] = [];
  readonly exchanges: Exchange[] = [];
  /** The tools in whose place the agent has its own, whose answers nobody sees. */
  readonly bypassed = new Set<string>();
  sources = new Sources();
  private replies: string[] = [];

  hear(answer: string, position: number): void {
    this.exchanges.push({ replies: this.replies, answer, position });
    this.replies = [];
  }

  noteReply(text: string): void {
    this.replies.push(text);
  }
}
