import { calibrate, isMeasured } from "../evals/calibrate/calibrate.js";
import { calibrateDocument } from "../evals/calibrate/document.js";
import { type CalibrateOptions, calibrateSettings } from "../evals/calibrate/settings.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags } from "./flag-settings.js";
import { EXIT, print } from "./output.js";

export async function calibrateCommand(
  table: string,
  { json, out, ...options }: CalibrateOptions & { json?: boolean; out?: string },
): Promise<void> {
  checkFlags(options, calibrateSettings);
  const result = await calibrate(table, { ...options, out });
  print(result, () => asTerminal(calibrateDocument(result)), { json });
  if (!isMeasured(result)) process.exitCode = EXIT.inconclusive;
}
