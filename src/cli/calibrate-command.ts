import { calibrate } from "../brace/calibrate/calibrate.js";
import { type CalibrateOptions, calibrateSettings } from "../brace/calibrate/settings.js";
import { calibrationText } from "../report/calibration-text.js";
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
