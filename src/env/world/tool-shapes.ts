import type { ToolShapes } from "./expression/shape.js";
import { shapeOfSchema } from "./services/real/json-schema.js";
import type { RealService } from "./services/real/schema.js";
import type { OfferedTool } from "./toolbox.js";

export function shapesOfTool({ spec }: OfferedTool, _real: RealService | undefined): ToolShapes {
  return { args: shapeOfSchema(spec.parameters), result: {} };
}
