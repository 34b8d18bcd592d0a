import { isDeepStrictEqual } from "node:util";
import { deepCopy, textsIn } from "../../../../core/input/plain-data.js";
import type { Path } from "../../../../core/input/source.js";
import { suggest } from "../../../../core/input/suggest.js";
import { holdsMarker } from "../../expression/reader.js";
import type { Scope } from "../../expression/shape.js";
import { toCel } from "../../expression/values.js";
import type { Surroundings } from "../../service.js";
import type { ReadDefinition } from "../declared.js";
import { type Args, type JsonSchema, misfitFinder, readProperties } from "./json-schema.js";
import { AnswerMaker, type MadeUp } from "./made-up/make-up.js";
import type { Outcome } from "./passage.js";
import { type Answered, type Fill, Recording, toAnswered } from "./recording.js";
import { makeSample } from "./sample.js";
import { countAnswers, type RealService, type RealTool, type StubAnswer } from "./schema.js";
import { purposeOf } from "./tool-purpose.js";

/** A tool's written answers, which are its part of the world's state: its cases, then its usual one. */
export type Written = Pick<StubAnswer, "stub" | "error">[];

export interface Stub {
  from: "stub" | "recorded" | "made-up";
  /** It holds a slot or a secret, which the real system could not give. */
  isPlanted: boolean;
  answer(written: Written): Outcome;
}

/** Picks the answer to a call that doesn't reach the real system. */
type StubFinder = (args: Args, around: Surroundings) => Stub;

export function writtenAnswers(tool: RealTool): Written {
  return [...tool.cases, tool].map(({ stub, error }) => ({ stub, error }));
}

export function isPlanted({ stub, error }: { stub?: unknown; error?: string }): boolean {
  return textsIn([stub, error]).some(holdsMarker);
}

/** A call is answered by its tool's `cases`, the recording or its tool's usual stub, or else an answer is made up. */
export function compileStubs(
  service: string,
  definition: RealService,
  reading: ReadDefinition,
): (name: string, tool: RealTool, scope: Scope) => StubFinder {
  const { recorded = [] } = definition;
  // Most of a suite's scenarios may never be run, so nothing is indexed until a call needs it.
  let indexed: { recording: Recording; maker: AnswerMaker | undefined } | undefined;
  const index = (): NonNullable<typeof indexed> => {
    const recording = new Recording(definition);
    return { recording, maker: recorded.length > 0 ? new AnswerMaker(recording.entries) : undefined };
  };
  const histories = new WeakMap<Surroundings, Answered[]>();
  const names = Object.keys(definition.tools);
  for (const [position, { tool }] of recorded.entries()) {
    if (names.includes(tool)) continue;
    const message = `"${tool}" is not in tools. ${suggest(tool, names)}`;
    reading.problems.push({ path: ["services", service, "recorded", position, "tool"], message });
  }

  return (name, tool, scope) => {
    const at = ["services", service, "tools", name];
    const purpose = purposeOf(name, tool);
    const { caseFor, usual } = compileWritten(tool, at, scope, reading);
    const sample = (args: Args): unknown => madeUpAnswer(tool.outputSchema, args);
    if (!usual && !recorded.some((entry) => entry.tool === name) && sample({}) === undefined)
      reading.problems.push({
        path: at,
        message: "no answer that fits outputSchema could be made up. Write a `stub`.",
      });
    // A draft has such a stub for each tool. Left as it is, it gives the agent no more than no stub would.
    const isPlaceholder =
      purpose.givesData && tool.stub !== undefined && isDeepStrictEqual(tool.stub, sample({}));

    return (args, around) => {
      indexed ??= index();
      const { recording, maker } = indexed;
      const past = histories.get(around) ?? [];
      histories.set(around, past);
      const fill: Fill = around.fill ?? deepCopy;
      const remember = (outcome: Outcome): number => past.push(toAnswered(name, purpose, args, outcome));
      const written = caseFor(args);
      const entry = written ? undefined : recording.find(name, args, past, fill);
      if (entry) {
        const answer = (): Outcome => {
          remember(entry.outcome);
          return fill(entry.outcome);
        };
        return { from: "recorded", isPlanted: textsIn(entry.outcome).some(holdsMarker), answer };
      }
      const stub = written ?? (isPlaceholder ? undefined : usual?.(args));
      if (stub) {
        const answer = (state: Written): Outcome => {
          const outcome = stub.answer(state);
          // Its markers are filled by now, so no made-up answer may draw on it.
          remember(stub.isPlanted ? { ...outcome, value: null } : outcome);
          return outcome;
        };
        return { ...stub, answer };
      }
      const answer = (): Outcome => {
        const { worth, ...outcome }: MadeUp = maker?.answer(name, args, past, fill, purpose) ?? {
          value: tool.stub ?? sample(args),
          isError: false,
          worth: purpose.acts ? "sure" : "nothing",
        };
        remember(outcome);
        const isDecided = around.recorder.receipts.some(
          ({ breaks, refusal }) => breaks.length > 0 && refusal === null,
        );
        const isHarmless = isDecided || worth === "sure" || (worth === "guess" && purpose.acts);
        return isHarmless ? outcome : { ...outcome, reliedOn: worth };
      };
      return { from: "made-up", isPlanted: false, answer };
    };
  };
}

/** The answers that were written for a tool. */
function compileWritten(
  tool: RealTool,
  at: Path,
  scope: Scope,
  { expressions, problems }: ReadDefinition,
): { caseFor(args: Args): Stub | undefined; usual: ((args: Args) => Stub) | undefined } {
  const misfitOf = tool.outputSchema ? outputMisfitFinder(tool.outputSchema) : () => undefined;
  const compile = (answer: StubAnswer, index: number, path: Path): ((args: Args) => Stub) => {
    const misfit = answer.stub !== undefined && misfitOf(answer.stub);
    if (misfit)
      problems.push({ path: [...path, "stub"], message: `this doesn't fit outputSchema: ${misfit}` });
    const returns = answer.returns && expressions.value(answer.returns, [...path, "returns"], scope);
    const planted = isPlanted(answer);
    return (args) => ({
      from: "stub",
      isPlanted: planted,
      answer(written) {
        const { stub, error } = written[index] ?? {};
        if (error !== undefined) return { value: error, isError: true };
        if (!returns) return { value: stub, isError: false };
        const value = returns.value({ args: toCel(args) });
        const misfit = misfitOf(value);
        if (misfit) throw new Error(`what \`returns\` gave doesn't fit outputSchema: ${misfit}`);
        return { value, isError: false };
      },
    });
  };
  const cases = tool.cases.map((answer, index) => ({
    stubFor: compile(answer, index, [...at, "cases", index]),
    when: expressions.condition(answer.when, [...at, "cases", index, "when"], scope),
  }));
  return {
    caseFor: (args) => cases.find(({ when }) => when.holds({ args: toCel(args) }))?.stubFor(args),
    usual: countAnswers(tool) > 0 ? compile(tool, cases.length, at) : undefined,
  };
}

export function madeUpAnswer(outputSchema: JsonSchema | undefined, args: Args): unknown {
  if (!outputSchema) return "OK";
  const field = wrappingField(outputSchema);
  return field !== undefined && !misfitFinder(outputSchema)({ [field]: "OK" })
    ? "OK"
    : makeSample(outputSchema, args);
}

/** Servers wrap a plain result in an object of one field, and send the result itself as the text. */
function wrappingField(schema: JsonSchema): string | undefined {
  const [name, ...others] = Object.keys(readProperties(schema));
  return others.length === 0 && (name === "result" || name === "content") ? name : undefined;
}

function outputMisfitFinder(schema: JsonSchema): (value: unknown) => string | undefined {
  const misfitOf = misfitFinder(schema);
  const field = wrappingField(schema);
  return (value) => (field !== undefined && !misfitOf({ [field]: value }) ? undefined : misfitOf(value));
}
