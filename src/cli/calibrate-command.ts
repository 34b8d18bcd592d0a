import { calibrate } from "../evals/calibrate/calibrate.js";
import { calibrationText } from "../evals/calibrate/calibration-text.js";
import { type CalibrateOptions, calibrateSettings } from "../evals/calibrate/settings.js";
import { checkFlags } from "./flag-settings.js";
import { EXIT, print } from "./output.js";

export async function calibrateCommand(
  table: string,
  { json, ...options }: CalibrateOptions & { json?: boolean },
): Promise<void> {
  checkFlags(options, calibrateSettings);
  const result = await calibrate(table, options);
  print(result, calibrationText, { json });
  if (result.spearman.value === null) process.exitCode = EXIT.inconclusive;
}
