import { check } from "../authoring/check.js";
import { checkText } from "../authoring/check-text.js";
import { readSettingsFile, settingsSchema } from "../env/running/settings.js";
import { checkFlags } from "./flag-settings.js";
import { EXIT, print } from "./output.js";
import { configFile } from "./run-settings.js";

export async function checkCommand(
  suites: string[],
  flags: { json?: boolean; seed?: number; config?: string },
): Promise<void> {
  checkFlags({ seed: flags.seed }, settingsSchema);
  const file = configFile(flags.config);
  const stored = file === undefined ? undefined : readSettingsFile(file);
  const result = await check({
    suites: suites.length > 0 ? suites : stored?.suites,
    seed: flags.seed ?? stored?.seed,
  });
  print(result, checkText, flags);
  process.exitCode = result.problems.length > 0 ? EXIT.failed : EXIT.passed;
}
