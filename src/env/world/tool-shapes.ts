import { groupBy } from "../../core/input/group-by.js";
import { isRecord, own } from "../../core/input/plain-data.js";
import type { Shape, ToolShapes } from "./expression/shape.js";
import { suggestsError } from "./failure-answers.js";
import { resultIn } from "./past.js";
import { shapeOfSchema } from "./services/real/json-schema.js";
import type { RealService } from "./services/real/schema.js";
import type { OfferedTool } from "./toolbox.js";

/** Only a real tool says beforehand what it answers. */
export function shapesOfTool({ spec }: OfferedTool, real: RealService | undefined): ToolShapes {
  let result: Shape | undefined;
  return {
    args: shapeOfSchema(spec.parameters),
    get result() {
      result ??= real ? shapeOfResult(spec.name, real) : {};
      return result;
    },
  };
}

function shapeOfResult(name: string, { tools, passThrough, recorded = [], disposable }: RealService): Shape {
  const tool = own(tools, name);
  if (!tool) return {};
  const declared = shapeOfSchema(tool.outputSchema);
  const [field, ...others] = Object.keys(declared.properties ?? {});
  // A server sends the value of a lone `result` or `content` in place of the object.
  if (others.length > 0 || (field && field !== "result" && field !== "content"))
    return { ...declared, additionalProperties: true, isSampled: true };
  const written = [tool, ...tool.cases];
  if (disposable || passThrough.includes(name) || written.some(({ returns }) => returns)) return {};
  const answers = [
    ...written.map(({ stub }) => stub),
    ...recorded.map((call) => (call.tool === name ? call.result : undefined)),
  ]
    .filter((answer) => answer !== undefined)
    .map(resultIn);
  return shapeOfSamples(answers.filter((answer) => isRecord(answer) || !suggestsError(answer)));
}

const DEEPEST = 6;

/** What all of these have in common. */
function shapeOfSamples(samples: readonly unknown[], depth = 0): Shape {
  const present = samples.filter((sample) => sample !== null);
  const types = new Set(present.map((sample) => (Array.isArray(sample) ? "array" : typeof sample)));
  const [type] = types;
  if (types.size !== 1 || depth === DEEPEST) return {};
  if (type === "array") return { type, items: shapeOfSamples(present.flat(), depth + 1) };
  if (type !== "object") return { type };
  const fields = groupBy(
    present.flatMap((sample) => Object.entries(sample as object)),
    ([key]) => key,
  );
  const properties = [...fields].map(([key, entries]) => [
    key,
    shapeOfSamples(
      entries.map(([, value]) => value),
      depth + 1,
    ),
  ]);
  return { type, properties: Object.fromEntries(properties), isSampled: true };
}
