/** A summary without its prose, its paths and the last digits of its numbers, which a later release may change. */
export function figuresOf(value) {
  if (typeof value === "number") return Number(value.toPrecision(8));
  if (typeof value === "string") return /\s|^\/|^[A-Z]:\\/.test(value) ? undefined : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(figuresOf).filter((inner) => inner !== undefined);
  const entries = Object.entries(value).map(([key, inner]) => [key, figuresOf(inner)]);
  return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
}
