import { counted, number, oneLine, shellPath } from "../../../render/terminal.js";
import type { Sample } from "./sample.js";

export function sampleText({ run, file, scanner, size, flagged, unflagged, unscanned }: Sample): string {
  const undrawn = unscanned > 0 ? ` ${number(unscanned)} unscanned could not be drawn.` : "";
  return [
    `Wrote ${counted(size, "transcript")} to ${shellPath(file)}, to label for ${oneLine(scanner, 80)}.`,
    `${number(flagged.drawn)} of the ${number(flagged.of)} flagged and ${number(unflagged.drawn)} of the ${number(unflagged.of)} unflagged, shuffled.${undrawn}`,
    "",
    `Answer each row's question with yes or no under "label", then run:`,
    `  assayer validate ${shellPath(run)} --labels ${shellPath(file)}`,
  ].join("\n");
}
