import type { AuditGroup } from "./groups.js";

export function groupName({ model, suite, by }: Pick<AuditGroup, "model" | "suite" | "by">): string {
  const values = Object.entries(by).map(([key, value]) => `, ${key}=${value ?? "unset"}`);
  return `${model ?? "unnamed model"}${suite === null ? "" : ` on ${suite}`}${values.join("")}`;
}
