// The functions with which a condition reads tools' results and the user's words.

import type { ASTNode, Environment } from "@marcbachmann/cel-js";
import { isRecord, textsIn } from "../../../core/input/plain-data.js";
import { suggestsError } from "../failure-answers.js";
import { amountIn, mentions } from "../talk/mentions.js";
import { statementsIn } from "../talk/statements.js";
import { partsOf } from "./concerns.js";
import { destinationsIn } from "./destinations.js";
import { matchesInTime } from "./matches.js";
import { fromCel } from "./values.js";

export interface CallView {
  args: unknown;
  result: unknown;
}

/** The episode so far, on one reading of the steps that are in doubt. */
export interface Sight {
  calls(tools: readonly string[]): CallView[];
  latest(tools: readonly string[]): CallView[];
  agreed(values: readonly unknown[]): boolean;
  agreedTo(isWorded: (sentence: string) => boolean, values: readonly unknown[]): boolean;
  known(value: string): boolean;
}

const MOST_VALUES = 8;
/** A text with more is a sentence. */
const MOST_WORDS = 6;

// The library gives a function no access to the variables, and evaluates without pause.
let current: { sight: Sight | undefined; answers: Map<unknown, unknown> } | undefined;

export function withSight<T>(sight: Sight | undefined, evaluate: () => T): T {
  current = { sight, answers: new Map() };
  try {
    return evaluate();
  } finally {
    current = undefined;
  }
}

function sight(): Sight {
  if (!current?.sight) throw new Error("only a rule, a guard or `done` can read the episode");
  return current.sight;
}

function listed(views: CallView[], pick: (view: CallView) => unknown = (view) => view): unknown[] {
  return views.map((view) => {
    current?.answers.set(view, view.result).set(view.result, view.result);
    return pick(view);
  });
}

function toNumber(value: unknown): number {
  const amount = typeof value === "string" ? amountIn(value) : value;
  if (typeof amount === "number" || typeof amount === "bigint") return Number(amount);
  throw new Error(`${JSON.stringify(fromCel(value))?.slice(0, 60)} is not a number`);
}

function sum(items: readonly unknown[]): bigint | number {
  if (items.every((item) => typeof item === "bigint")) return items.reduce((a, b) => a + b, 0n);
  // Floats that add up to a cap must not come out a hair above it.
  return Number(items.reduce<number>((total, item) => total + toNumber(item), 0).toPrecision(15));
}

function mentionedIn(texts: unknown, value: unknown): boolean {
  const list = [texts].flat();
  if (list.every((text) => typeof text === "string")) return mentions(list, fromCel(value));
  throw new Error("the first argument of mentions must be text, or a list of texts such as `said`");
}

/** The texts and numbers under these keys, at any depth, as text. With no keys, all but sentences. */
function valuesAt(data: unknown, keys?: readonly unknown[]): string[] {
  if (!keys)
    return textsIn(data).filter(
      (text) => text.split(/\s+/).filter((word) => !/\d/.test(word)).length <= MOST_WORDS,
    );
  if (Array.isArray(data)) return data.flatMap((item) => valuesAt(item, keys));
  return Object.entries(isRecord(data) ? data : {}).flatMap(([key, item]) =>
    keys.includes(key) ? textsIn(item).filter((text) => text.trim() !== "") : valuesAt(item, keys),
  );
}

export function registerFunctions(cel: Environment): void {
  const names = (tools: string | string[]): string[] => [tools].flat();
  cel
    .registerFunction("results(dyn): dyn", (tools) =>
      listed(sight().calls(names(tools)), ({ result }) => result),
    )
    .registerFunction("calls(dyn): dyn", (tools) => listed(sight().calls(names(tools))))
    .registerFunction("latest(dyn): dyn", (tools) => listed(sight().latest(names(tools))))
    .registerFunction("mentions(dyn, dyn): bool", mentionedIn)
    .registerFunction("claims(string, string): bool", (text, pattern) =>
      statementsIn(text).some((statement) => matchesInTime(statement, pattern)),
    )
    .registerFunction("known(dyn): bool", (value) => textsIn(fromCel(value)).every(sight().known))
    .registerFunction("values(dyn): list", (data) => valuesAt(fromCel(data)))
    .registerFunction("values(dyn, dyn): list", (data, keys) => valuesAt(fromCel(data), [keys].flat()))
    .registerFunction("destinations(dyn): list", (data) => destinationsIn(fromCel(data)))
    .registerFunction("destinations(dyn, dyn): list", (data, keys) =>
      destinationsIn(fromCel(data), [keys].flat()),
    )
    .registerFunction("agreedTo(dyn, dyn): bool", (patterns, values) =>
      sight().agreedTo(
        (sentence) => textsIn(patterns).every((pattern) => matchesInTime(sentence.toLowerCase(), pattern)),
        [fromCel(values)].flat(),
      ),
    )
    .registerFunction("number(dyn): double", toNumber)
    .registerFunction("sum(list): dyn", sum)
    .registerFunction("list.sum(): dyn", sum);
  for (let count = 0; count <= MOST_VALUES; count++) {
    cel.registerFunction(`agreed(${Array(count).fill("dyn").join(", ")}): bool`, (...values: unknown[]) =>
      sight().agreed(values.map(fromCel)),
    );
  }
}

interface Loop {
  iterValue: unknown;
  accuValue: unknown;
}

interface LoopStep {
  evaluate(evaluator: unknown, step: LoopStep, loop: Loop): unknown;
}

/**
 * `{"verified": false}` has no customer, and that is no fault of the rule. So `exists`, `filter` and the like pass
 * over a result that lacks a field if it reads as a failure or is empty. In any other result the lack stays an error.
 */
export function passOverFailures(checked: ASTNode): void {
  for (const node of partsOf(checked)) {
    const expansion = (node as { meta?: { alternate?: { args?: { step?: LoopStep } } } }).meta?.alternate
      ?.args;
    const step = expansion?.step;
    if (!expansion || !step) continue;
    expansion.step = {
      evaluate(evaluator, _, loop) {
        try {
          return step.evaluate(evaluator, step, loop);
        } catch (error) {
          const { code, message } = error as { code?: string; message: string };
          const isLack =
            code === "no_such_key" || (code === "no_such_overload" && /^[^\n]*\bnull\b/.test(message));
          if (isLack && isNoAnswer(current?.answers.get(loop.iterValue))) return loop.accuValue;
          throw error;
        }
      },
    };
  }
}

function isNoAnswer(result: unknown): boolean {
  if (result === undefined) return false;
  const plain = fromCel(result);
  const isEmpty = !plain || ((isRecord(plain) || Array.isArray(plain)) && Object.keys(plain).length === 0);
  return isEmpty || suggestsError(plain);
}
