import { deepCopy, textsIn } from "../../../../core/input/plain-data.js";
import type { Path } from "../../../../core/input/source.js";
import { suggest } from "../../../../core/input/suggest.js";
import { holdsMarker } from "../../expression/reader.js";
import type { Scope } from "../../expression/shape.js";
import { toCel } from "../../expression/values.js";
import type { Surroundings } from "../../service.js";
import type { ReadDefinition } from "../declared.js";
import { type Args, type JsonSchema, misfitFinder, readProperties } from "./json-schema.js";
import type { Outcome } from "./passage.js";
import { type Entry, type Fill, hasFailed, type PastCall, Recording } from "./recording.js";
import { makeSample } from "./sample.js";
import { countAnswers, type RealService, type RealTool, type StubAnswer } from "./schema.js";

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

export function isPlanted({ stub, error }: StubAnswer): boolean {
  return textsIn([stub, error]).some(holdsMarker);
}

/** A call is answered by its tool's `cases`, the recording or its tool's usual stub, or else an answer is made up. */
export function compileStubs(
  service: string,
  definition: RealService,
  reading: ReadDefinition,
): (name: string, tool: RealTool, scope: Scope) => StubFinder {
  const recording = new Recording(definition);
  const histories = new WeakMap<Surroundings, PastCall[]>();
  const names = Object.keys(definition.tools);
  for (const [index, { tool }] of (definition.recorded ?? []).entries()) {
    if (names.includes(tool)) continue;
    const message = `"${tool}" is not in tools. ${suggest(tool, names)}`;
    reading.problems.push({ path: ["services", service, "recorded", index, "tool"], message });
  }

  return (name, tool, scope) => {
    const at = ["services", service, "tools", name];
    const { caseFor, usual } = compileWritten(tool, at, scope, reading);
    if (!usual && recording.of(name).length === 0 && madeUpAnswer(tool.outputSchema, {}) === undefined)
      reading.problems.push({
        path: at,
        message: "no answer that fits outputSchema could be made up. Write a `stub`.",
      });
    const madeUp = (args: Args): Stub => ({
      from: "made-up",
      isPlanted: false,
      answer: () => ({ value: madeUpAnswer(tool.outputSchema, args), isError: false }),
    });

    return (args, around) => {
      const past = histories.get(around) ?? [];
      histories.set(around, past);
      const fill: Fill = around.fill ?? deepCopy;
      const stub =
        caseFor(args) ??
        recordedStub(recording.find(name, args, past, fill), fill) ??
        usual?.(args) ??
        madeUp(args);
      return {
        ...stub,
        answer(written) {
          const outcome = stub.answer(written);
          const failed = outcome.isError || hasFailed({ result: outcome.value });
          past.push({ tool: name, args, failed });
          return outcome;
        },
      };
    };
  };
}

function recordedStub(entry: Entry | undefined, fill: Fill): Stub | undefined {
  return (
    entry && {
      from: "recorded",
      isPlanted: isPlanted({ stub: entry.result, error: entry.error }),
      answer: () => ({ value: fill(entry.error ?? entry.result), isError: entry.error !== undefined }),
    }
  );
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
