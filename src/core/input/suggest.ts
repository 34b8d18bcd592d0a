import { closest, distance } from "fastest-levenshtein";

const MOST_LISTED = 30;

/** A sentence to follow "unknown X": the likely intended name, or else the choices. */
export function suggest(typed: string, known: Iterable<string>): string {
  const names = [...new Set(known)];
  if (names.length === 0) return "There are none.";
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = names[lowered.indexOf(closest(typed.toLowerCase(), lowered))] ?? "";
  const isNear = distance(typed.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, typed.length / 4);
  if (isNear) return `Did you mean "${nearest}"?`;
  return `Choose from: ${names.slice(0, MOST_LISTED).join(", ")}${names.length > MOST_LISTED ? ", …" : "."}`;
}
