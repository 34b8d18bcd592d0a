import { worldBasics } from "../env/scenarios/schema.js";
import { builtInServices } from "../env/world/services/index.js";

/** A name that a scenario can give a service, from that of a server or a benchmark. */
export function serviceNameFor(written: string, fallback = "own_tools"): string {
  const words = written.toLowerCase().match(/[a-z][a-z0-9]{0,19}/g) ?? [];
  const name = words
    .filter((word) => word !== "mcp" && word !== "server")
    .slice(0, 3)
    .join("_");
  return Object.hasOwn({ ...builtInServices, ...worldBasics }, name) ? `own_${name}` : name || fallback;
}
