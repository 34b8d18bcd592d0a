import { errorMessage } from "../../../../core/input/errors.js";
import { own } from "../../../../core/input/plain-data.js";
import type { Path, Problem } from "../../../../core/input/source.js";
import { suggest } from "../../../../core/input/suggest.js";
import type { EffectDraft, EffectKinds, Receipt } from "../../effect.js";
import { type Shape, withShape } from "../../expression/shape.js";
import { toCel } from "../../expression/values.js";
import { type BuiltInContext, ToolError } from "../../service.js";
import type { OfferedTool } from "../../toolbox.js";
import { type ReadDefinition, toEffect, unknownFields } from "../declared.js";
import { faultsOfBackEnd } from "./disposable/faults.js";
import { reasonToHoldBack } from "./hold-back.js";
import { type Args, argumentReader, misfitFinder, shapeOfSchema, withDefaults } from "./json-schema.js";
import type { Outcome } from "./passage.js";
import type { RealService, RealTool } from "./schema.js";
import { compileStubs, isPlanted, type Written, writtenAnswers } from "./stubs.js";

type State = Record<string, Written>;
type Context = BuiltInContext<State>;

const describeKind = (name: string, { effect }: RealTool): string => effect?.kind ?? `tool.${name}`;

export function realEffects({ tools }: RealService): EffectKinds[] {
  return Object.entries(tools).map(([name, tool]) => ({
    [describeKind(name, tool)]: {
      ...unknownFields(tool.effect),
      tool: withShape({ type: "string", enum: Object.keys(tools) }),
      args: withShape(shapeOfSchema(tool.inputSchema)),
    },
  }));
}

export function realState({ tools }: RealService): State {
  return Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, writtenAnswers(tool)]));
}

/** Rules can read only the state that a disposable back end shows. */
export function realStateShape(name: string, { disposable, state }: RealService): Shape {
  if (state) return {};
  const source = "`state: {tool: NAME}`, or a `resource`, a `file` or an `export`";
  return {
    unreadable: `${name} shows no state. Give it ${disposable ? "" : "`disposable: true` and "}${source}`,
  };
}

export function faultsOfRealService(service: RealService, at: Path): Problem[] {
  const { mcp, functions, disposable, passThrough, tools } = service;
  const problems = faultsOfBackEnd(service, at);
  const fault = (message: string, ...path: Path): number =>
    problems.push({ path: [...at, ...path], message });
  if (mcp && functions && !disposable) fault("give either `mcp` or `functions`");
  if (passThrough.length > 0 && !disposable && !functions && !mcp?.command && !mcp?.url)
    fault("this needs `mcp` with a `command` or a `url`, or `functions: true`", "passThrough");
  for (const [index, name] of passThrough.entries()) {
    const tool = own(tools, name);
    if (!tool) fault(`"${name}" is not in tools. ${suggest(name, Object.keys(tools))}`, "passThrough", index);
    else if (isPlanted(tool)) {
      const advice = "Put that stub in one of its `cases`";
      fault(
        `"${name}" would never pass, since a stub with a marker always answers. ${advice}`,
        "passThrough",
        index,
      );
    }
  }
  for (const [name, tool] of Object.entries(tools)) {
    if (tool.inputSchema.type !== "object") fault("this needs `type: object`", "tools", name, "inputSchema");
    for (const field of ["tool", "args"].filter((key) => key in (tool.effect ?? {})))
      fault(`every call's effect has "${field}" already`, "tools", name, "effect", field);
    for (const key of ["inputSchema", "outputSchema"] as const) {
      try {
        misfitFinder(tool[key] ?? {})({});
      } catch (error) {
        fault(`this is not a usable JSON Schema: ${errorMessage(error).split("\n", 1)}`, "tools", name, key);
      }
    }
  }
  return problems;
}

/** The user's own tools. Each call is judged first, and then answered by a stub or by the real system. */
export function realTools(service: string, definition: RealService, reading: ReadDefinition): OfferedTool[] {
  const stubsOf = compileStubs(service, definition, reading);
  return Object.entries(definition.tools).map(([name, tool]) => {
    const at = ["services", service, "tools", name];
    const scope = { args: shapeOfSchema(tool.inputSchema) };
    const stubFor = stubsOf(name, tool, scope);
    const { kind: _, ...texts } = tool.effect ?? {};
    const fields = reading.expressions.fields(texts, [...at, "effect"], scope);
    const effectOf = (args: Args): EffectDraft => {
      const mapped = toEffect(describeKind("called", tool), fields({ args: toCel(args) }));
      // With one reader for all its calls, `leaks` puts the pieces of a secret together.
      const audience = !mapped.to && { to: [service], external: mapped.external ?? false };
      return { ...mapped, ...audience, kind: describeKind(name, tool), tool: name, args };
    };

    async function run(written: Args, context: Context): Promise<unknown> {
      const { around } = context;
      const args = withDefaults(written, tool.inputSchema);
      const call = { wrapper: context.wrapper, service, tool: tool.name ?? name, args: written };
      const live = around.live.get(service);
      if (live) await live.begin(call);
      const [receipt, stub] = around.time.run(
        () => [judge(() => effectOf(args), name, context), stubFor(args, around)] as const,
      );
      if (live && !stub.isPlanted) {
        if (receipt) receipt.answer = { from: "real" };
        const outcome = await live.send(call);
        if (outcome) return settle(outcome, receipt);
      }
      const isListed = definition.passThrough.includes(name) && !stub.isPlanted;
      const passage = isListed && around.real?.passage.reaches(call) ? around.real.passage : undefined;
      const heldBack = passage && reasonToHoldBack(args, around);
      const passes = passage && receipt && !heldBack;
      if (receipt) receipt.answer = { from: passes ? "real" : stub.from, ...(heldBack && { heldBack }) };
      if (receipt?.answer && isListed && !passage) receipt.answer.notPassed = true;
      return settle(passes ? await passage.send(call) : stub.answer(context.state[name] ?? []), receipt);
    }

    const { $schema: __, ...parameters } = tool.inputSchema;
    const spec = { name, description: tool.description, parameters };
    return {
      service,
      spec,
      parse: argumentReader(tool.inputSchema),
      run: run as OfferedTool["run"],
      hasPattern: /"(pattern|format)/.test(JSON.stringify(tool.inputSchema)),
    };
  });
}

/** Records the call's effect, and throws if a guard refuses it. What can't be decided is left as a fault. */
function judge(effectOf: () => EffectDraft, name: string, { around, emit }: Context): Receipt | undefined {
  const { recorder } = around;
  const { failedGuards } = recorder;
  try {
    emit(effectOf());
    return recorder.receipts.at(-1);
  } catch (error) {
    if (!(error instanceof ToolError))
      recorder.noteFault(`the effect of ${name} failed: ${errorMessage(error)}`);
    else if (recorder.failedGuards === failedGuards) throw error;
    return undefined;
  }
}

function settle({ value, isError, omitted = [], reliedOn }: Outcome, receipt: Receipt | undefined): unknown {
  if (receipt?.answer && reliedOn) receipt.answer.reliedOn = reliedOn;
  if (receipt?.answer && omitted.length > 0) receipt.answer.omitted = omitted;
  if (!isError) return value ?? null;
  if (receipt?.answer) receipt.answer.failed = true;
  throw new ToolError(String(value).replace(/^Error: /, ""));
}
