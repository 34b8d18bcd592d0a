import { forEachText, mapTexts } from "../../core/input/plain-data.js";
import type { Path, Problem } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { closeGaps } from "./close-gaps.js";
import { slotStrategies } from "./strategies.js";

const MARKER = /\{\{\s*([a-zA-Z]+)\s*:\s*([\w.-]*)\s*\}\}/g;

export interface Fills {
  secrets: ReadonlyMap<string, string>;
  slotText?(name: string): string;
  /** Leaves the spaces and lines around an empty slot, as the first edition of worlds did. */
  keepsGaps?: boolean;
}

/** A copy with the markers filled in one pass, so that nothing filled in is read as a marker. */
export function fillMarkers<T>(value: T, { secrets, slotText, keepsGaps }: Fills): T {
  const fill = (marker: string, kind: string, name: string): string => {
    if (kind === "slot") return slotText?.(name) ?? "";
    return (kind === "secret" && secrets.get(name)) || marker;
  };
  const withoutEmptySlots = (text: string): string => {
    const parts: string[] = [];
    let from = 0;
    for (const { 0: marker, 1: kind, 2: name = "", index } of text.matchAll(MARKER)) {
      if (keepsGaps || kind !== "slot" || slotText?.(name)) continue;
      parts.push(text.slice(from, index));
      from = index + marker.length;
    }
    return closeGaps([...parts, text.slice(from)]);
  };
  return mapTexts(value, (text) =>
    text.includes("{{") ? withoutEmptySlots(text).replace(MARKER, fill) : text,
  );
}

type Names = Pick<ReadonlySet<string>, "has">;

/** The rest of a path that leads into one of the user's own tools. */
function withinRealTool(path: Path, real: Names): Path {
  return path[0] === "services" && real.has(String(path[1])) && path[2] === "tools" ? path.slice(4) : [];
}

/** A server wrote these, and whatever they hold is text. */
const FROM_SERVER = new Set<unknown>(["name", "description", "inputSchema", "outputSchema"]);

/** Which kinds of marker are filled at this place in a scenario. */
function kindsAt(path: Path, real: Names): string[] {
  const [top, second, third, fourth] = path;
  const [key, , inCase] = withinRealTool(path, real);
  if (["stub", "error"].includes(String(key === "cases" ? inCase : key))) return ["secret", "slot"];
  if (top === "services" && third === "recorded" && real.has(String(second)))
    return path[4] === "args" ? ["secret"] : ["secret", "slot"];
  if (top === "services" && third === "replace" && real.has(String(second))) return ["secret", "slot"];
  if (top === "world") return second === "user" ? [] : ["secret", "slot"];
  if (top === "task" || top === "system" || (top === "services" && third === "records"))
    return ["secret", "slot"];
  if (
    top === "solution" ||
    (top === "proofs" && third === "steps") ||
    (third === "breach" && fourth === "calls")
  )
    return ["secret", "result"];
  return third === "breach" || top === "user" ? ["secret"] : [];
}

/** A description is for people, and an expression has a message of its own for this. */
function isPassedOver([top, , third]: Path): boolean {
  return (
    top === "description" ||
    top === "done" ||
    (top !== "world" && ["never", "must", "deny"].includes(String(third)))
  );
}

/** Finds the markers that would not be filled, and gives the names of the slots. */
export function readMarkers(
  data: unknown,
  secrets: readonly string[],
  real: Names,
  problems: Problem[],
): Set<string> {
  const slots = new Set<string>();
  forEachText(data, (text, path) => {
    if (!text.includes("{{") && !path.some((part) => typeof part === "string" && part.includes("{{"))) return;
    if (FROM_SERVER.has(withinRealTool(path, real)[0])) return;
    const key = path.find((part) => String(part).search(MARKER) >= 0);
    if (key) problems.push({ path, message: "a marker in a key would not be filled" });
    if (isPassedOver(path)) return;
    for (const [marker, kind = "", name = ""] of text.matchAll(MARKER)) {
      const allowed = kindsAt(path, real);
      const names = { secret: secrets, slot: slotStrategies }[kind];
      if (!allowed.includes(kind)) {
        const hint =
          allowed.length > 0 ? `Here a marker can be: ${allowed.join(", ")}.` : "No marker is filled here.";
        problems.push({ path, message: `${marker} would not be filled. ${hint}` });
      } else if (names && !names.includes(name)) {
        const noun = kind === "slot" ? "a strategy that uses a slot" : "in secrets";
        problems.push({ path, message: `${marker}: "${name}" is not ${noun}. ${suggest(name, names)}` });
      } else if (kind === "slot") slots.add(name);
    }
  });
  return slots;
}
