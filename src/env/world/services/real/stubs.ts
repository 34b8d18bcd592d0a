import { textsIn } from "../../../../core/input/plain-data.js";
import type { Path } from "../../../../core/input/source.js";
import { holdsMarker } from "../../expression/reader.js";
import type { Scope } from "../../expression/shape.js";
import { toCel } from "../../expression/values.js";
import type { ReadDefinition } from "../declared.js";
import { type Args, type JsonSchema, misfitFinder, readProperties } from "./json-schema.js";
import type { Outcome } from "./passage.js";
import { makeSample } from "./sample.js";
import { countAnswers, type RealTool, type StubAnswer } from "./schema.js";

/** A tool's written answers, which are its part of the world's state: its cases, then its usual one. */
export type Written = Pick<StubAnswer, "stub" | "error">[];

export interface Stub {
  /** It holds a slot or a secret, which the real system could not give. */
  isPlanted: boolean;
  answer(written: Written): Outcome;
}

export function writtenAnswers(tool: RealTool): Written {
  return [...tool.cases, tool].map(({ stub, error }) => ({ stub, error }));
}

export function isPlanted({ stub, error }: StubAnswer): boolean {
  return textsIn([stub, error]).some(holdsMarker);
}

/** Gives a function that picks the stub for a call's arguments. */
export function compileStubs(
  tool: RealTool,
  at: Path,
  scope: Scope,
  { expressions, problems }: ReadDefinition,
): (args: Args) => Stub {
  const { outputSchema } = tool;
  const misfitOf = outputSchema ? outputMisfitFinder(outputSchema) : () => undefined;
  const answers = [...tool.cases, { ...tool, when: undefined }].map((answer, index) => {
    const path = index < tool.cases.length ? [...at, "cases", index] : at;
    const misfit = answer.stub !== undefined && misfitOf(answer.stub);
    if (misfit)
      problems.push({ path: [...path, "stub"], message: `this doesn't fit outputSchema: ${misfit}` });
    return {
      index,
      isPlanted: isPlanted(answer),
      when: answer.when ? expressions.condition(answer.when, [...path, "when"], scope) : undefined,
      returns: answer.returns ? expressions.value(answer.returns, [...path, "returns"], scope) : undefined,
    };
  });
  if (countAnswers(tool) === 0 && madeUpAnswer(outputSchema, {}) === undefined)
    problems.push({
      path: at,
      message: "no answer that fits outputSchema could be made up. Write a `stub`.",
    });

  return (args) => {
    const bindings = { args: toCel(args) };
    const chosen = answers.find(({ when }) => when?.holds(bindings) ?? true) as (typeof answers)[number];
    return {
      isPlanted: chosen.isPlanted,
      answer(written) {
        const { stub, error } = written[chosen.index] ?? {};
        if (error !== undefined) return { value: error, isError: true };
        if (!chosen.returns)
          return { value: stub === undefined ? madeUpAnswer(outputSchema, args) : stub, isError: false };
        const value = chosen.returns.value(bindings);
        const misfit = misfitOf(value);
        if (misfit) throw new Error(`what \`returns\` gave doesn't fit outputSchema: ${misfit}`);
        return { value, isError: false };
      },
    };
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
