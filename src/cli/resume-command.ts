import { resume } from "../any-run.js";
import { type SettingsInput, settingsSchema } from "../env/running/settings.js";
import { auditSettings } from "../evals/audit/settings.js";
import { summaryText } from "../report/run-summary.js";
import { checkFlags } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

export async function resumeCommand(
  run: string,
  suites: string[],
  flags: SettingsInput & { json?: boolean; retryErrors?: boolean; threads?: number },
): Promise<void> {
  const { json: _, retryErrors, ...changes } = flags;
  checkFlags(changes, settingsSchema.extend({ threads: auditSettings.shape.threads }));
  const options = { ...changes, retryErrors, suites: suites.length > 0 ? suites : undefined };
  const summary = await watchRun((hooks) => resume(run, { ...options, ...hooks }));
  const text = await summaryText(summary);
  print(summary, () => text, flags);
}
