import { parse, stringify } from "yaml";
import { unlessItFails } from "../../../../../core/input/errors.js";
import { holdsMarker } from "../../../expression/reader.js";
import { withoutMarkers } from "./disguise.js";

/** Data that a tool printed as YAML, as `name: value` lines, or as Python does. */
export interface Printed {
  data: object;
  print(data: unknown): string;
}

const FIELD_LINE = /^(- )?[\w ]{1,40}:( |$)|^[ -] /;
const LONGEST = 100_000;

/** Without the lines at its end that hold a marker, which were added to what the tool said. */
export function withoutPlantedLines(text: string): string {
  const lines = text.trimEnd().split("\n");
  const last = lines.findLastIndex((line) => line.trim() !== "" && !holdsMarker(line));
  return withoutMarkers(lines.slice(0, Math.max(last, 0) + 1).join("\n"));
}

/** Undefined for other text, such as a document. */
export function readPrinted(written: string): Printed | undefined {
  if (written.length > LONGEST) return undefined;
  const lines = withoutPlantedLines(written)
    .split("\n")
    .filter((line) => line.trim() !== "");
  const isFlow = /^[[{]/.test(lines[0] ?? "");
  if (!isFlow && !(lines.length > 1 && lines.every((line) => FIELD_LINE.test(line)))) return undefined;
  const data: unknown = unlessItFails(() => parse(lines.join("\n"), { logLevel: "error" }));
  if (typeof data !== "object" || data === null) return undefined;
  return {
    data,
    print: (made) =>
      isFlow ? JSON.stringify(made) : stringify(made, { aliasDuplicateObjects: false }).trimEnd(),
  };
}
