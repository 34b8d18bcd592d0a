import { z } from "zod";
import { errorMessage } from "../../core/input/errors.js";
import { failOn, type Problem, type Source } from "../../core/input/source.js";
import { parseOrFail, validate } from "../../core/input/validate.js";
import { type EffectKinds, replyEffects } from "../world/effect.js";
import { type ExpressionReader, expressionReader } from "../world/expression/reader.js";
import {
  effectShapes,
  inferShape,
  objectShape,
  type Shape,
  type ToolShapes,
} from "../world/expression/shape.js";
import { agentField, handoffEffects } from "../world/handoff.js";
import { isService, type Service } from "../world/service.js";
import { declaredEffects, declaredService, declaredStateShape } from "../world/services/declared.js";
import { type DeclaredService, declaredServiceSchema, toolName } from "../world/services/declared-schema.js";
import { builtInServices } from "../world/services/index.js";
import {
  faultsOfRealService,
  realEffects,
  realState,
  realStateShape,
  realTools,
} from "../world/services/real/real.js";
import { isRealEntry, type RealService, realServiceSchema } from "../world/services/real/schema.js";
import { shapesOfTool } from "../world/tool-shapes.js";
import { type OfferedTool, offerTool, type Toolbox } from "../world/toolbox.js";
import { type ScenarioData, worldBasics } from "./schema.js";

export interface ScenarioServices {
  /** Each service's first state, in the order that the scenario names them. */
  state: Record<string, unknown>;
  toolbox: Toolbox;
  real: ReadonlyMap<string, RealService>;
  expressions: ExpressionReader;
  hasOwnAgentField: boolean;
  shapes: { effect: Shape; state: Shape };
}

/** Works out which services a scenario has, and so what its expressions can speak of. */
export function readServices(
  data: ScenarioData,
  secrets: string[],
  source: Source,
  problems: Problem[],
): ScenarioServices {
  const coded = new Map(Object.entries(builtInServices).filter(([name]) => name in data.world));
  const declared = new Map<string, DeclaredService>();
  const real = new Map<string, RealService>();
  for (const [name, entry] of Object.entries(data.services)) {
    const path = ["services", name];
    if (Object.hasOwn({ ...builtInServices, ...worldBasics }, name)) {
      problems.push({ path, message: `the name "${name}" is taken. Choose another.` });
    } else if (isService(entry)) coded.set(name, entry);
    else if (isRealEntry(entry)) real.set(name, parseOrFail(realServiceSchema, source, entry, path));
    else declared.set(name, parseOrFail(declaredServiceSchema, source, entry, path));
  }
  for (const [name, service] of real) problems.push(...faultsOfRealService(service, ["services", name]));
  const written = new Map<string, unknown>([
    ...[...declared].map(([name, { records }]) => [name, records] as const),
    ...[...real].map(([name, service]) => [name, realState(service)] as const),
  ]);
  const state = readStates(data, coded, written, source);
  if (Object.keys(state).length === 0) {
    problems.push({
      path: ["world"],
      message: `there is no service. Add one of ${Object.keys(builtInServices).join(", ")}, or your own under services.`,
    });
  }
  failOn(problems, source);

  // Every built-in kind is known, so that one rule can be shared by scenarios with different services.
  const effects = effectShapes([
    replyEffects,
    handoffEffects,
    ...Object.values(builtInServices).map((service): EffectKinds => service.effects),
    ...[
      ...[...coded].flatMap(([name, service]) =>
        Object.hasOwn(builtInServices, name) ? [] : [service.effects],
      ),
      ...[...declared.values()].flatMap(declaredEffects),
      ...[...real.values()].flatMap(realEffects),
    ].map(withResults),
  ]);
  const stateShape = objectShape({
    ...Object.fromEntries([...coded].map(([name, service]) => [name, inferShape(service.state)])),
    ...Object.fromEntries([...declared].map(([name, service]) => [name, declaredStateShape(service)])),
    ...Object.fromEntries([...real].map(([name, service]) => [name, realStateShape(name, service)])),
  });
  // Filled below: a tool's own expressions can't speak of tools.
  const tools = new Map<string, ToolShapes>();
  const expressions = expressionReader({ effects, secrets, tools }, problems);
  const reading = { expressions, state: stateShape, problems };
  for (const [name, service] of declared)
    coded.set(name, declaredService(service, ["services", name], reading));
  const offered = [...real].flatMap(([name, service]) => realTools(name, service, reading));
  const toolbox = gatherTools(coded, offered, problems);
  for (const [name, tool] of toolbox) tools.set(name, shapesOfTool(tool, real.get(tool.service)));
  return {
    state,
    toolbox,
    real,
    expressions,
    hasOwnAgentField: [...effects.values()].some(({ agent }) => agent !== inferShape(agentField)),
    shapes: { effect: { effectOf: [...effects.keys()] }, state: stateShape },
  };
}

/** The effects of the user's own tools also hold what the tool answered. */
function withResults(kinds: EffectKinds): EffectKinds {
  return Object.fromEntries(
    Object.entries(kinds).map(([kind, fields]) => [kind, { result: z.unknown(), ...fields }]),
  );
}

function readStates(
  data: ScenarioData,
  coded: ReadonlyMap<string, Service>,
  written: ReadonlyMap<string, unknown>,
  source: Source,
): Record<string, unknown> {
  const unused = Object.keys(builtInServices).map((name) => [name, z.unknown().optional()]);
  // A service with nothing written after its name starts from its defaults.
  const used = [...coded].map(([name, service]) => [
    name,
    z.preprocess((entry) => entry ?? {}, service.state),
  ]);
  const schema = z.strictObject({ ...worldBasics, ...Object.fromEntries([...unused, ...used]) });
  const blanks = Object.fromEntries([...coded.keys()].map((name) => [name, null]));
  const world: Record<string, unknown> = parseOrFail(schema, source, { ...blanks, ...data.world }, ["world"]);
  const names = [...Object.keys(data.world), ...Object.keys(data.services)].filter(
    (name) => coded.has(name) || written.has(name),
  );
  return Object.fromEntries(names.map((name) => [name, written.get(name) ?? world[name]]));
}

function gatherTools(
  services: ReadonlyMap<string, Service>,
  real: readonly OfferedTool[],
  problems: Problem[],
): Toolbox {
  const toolbox = new Map<string, OfferedTool>();
  for (const [service, { tools }] of services) {
    for (const [name, tool] of Object.entries(tools)) {
      const path = ["services", service, "tools", name];
      problems.push(...(validate(toolName, name, path).problems ?? []));
      if (toolbox.has(name) || name === "reply")
        problems.push({ path, message: `the name "${name}" is taken` });
      try {
        toolbox.set(name, offerTool(service, name, tool));
      } catch (error) {
        problems.push({
          path,
          message: `the parameters must be Zod 4 schemas of JSON values: ${errorMessage(error)}`,
        });
      }
    }
  }
  for (const tool of real) {
    const { name } = tool.spec;
    if (toolbox.has(name) || name === "reply") {
      const message = `the name "${name}" is taken. Give this tool another key, and \`name: ${name}\`.`;
      problems.push({ path: ["services", tool.service, "tools", name], message });
    }
    toolbox.set(name, tool);
  }
  return toolbox;
}
