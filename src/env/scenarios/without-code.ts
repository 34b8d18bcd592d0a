import { sha256 } from "../../core/input/hash.js";
import { mapLeaves } from "../../core/input/plain-data.js";
import { isService } from "../world/service.js";

/** The scenario as plain data. A service in code is there as its tools' descriptions and source. */
export function withoutCode(data: { services: Record<string, unknown> }): object {
  const services = Object.entries(data.services).map(([name, entry]) => [
    name,
    isService(entry)
      ? sha256(
          Object.entries(entry.tools)
            .map(([tool, { description, run }]) => `${tool} ${description} ${run}`)
            .join(),
        )
      : entry,
  ]);
  return mapLeaves({ ...data, services: Object.fromEntries(services) }, (leaf) =>
    typeof leaf === "bigint" ? String(leaf) : leaf,
  ) as object;
}
