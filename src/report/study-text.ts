import type { AnyStudySummary } from "../registry.js";
import { noiseText, probeText, tuningText } from "./elicitation-text.js";
import { emulationText, lockText, selectiveText, targetingText } from "./experiment-text.js";

export function studyText(summary: AnyStudySummary): string {
  switch (summary.kind) {
    case "probe":
      return probeText(summary);
    case "noise":
      return noiseText(summary);
    case "tuning":
      return tuningText(summary);
    case "selective":
      return selectiveText(summary);
    case "targeting":
      return targetingText(summary);
    case "lock":
      return lockText(summary);
    case "emulation":
      return emulationText(summary);
  }
}
