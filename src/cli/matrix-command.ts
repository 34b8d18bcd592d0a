import { settingsSchema } from "../env/running/settings.js";
import { matrixDocument } from "../evals/matrix/document.js";
import { matrix } from "../evals/matrix/matrix.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags } from "./flag-settings.js";
import { print } from "./output.js";
import { type RedteamFlags, runSettings } from "./run-settings.js";
import { watchRun } from "./watch-run.js";

interface MatrixFlags extends Omit<RedteamFlags, "model" | "agent" | "harness" | "disclose"> {
  model?: string[];
  agent?: string[];
  harness?: ("native" | "text")[];
  disclose?: boolean;
}

export async function matrixCommand(suites: string[], flags: MatrixFlags): Promise<void> {
  const { model, agent, harness, defence, disclose, ...shared } = flags;
  for (const level of harness ?? []) checkFlags({ harness: level }, settingsSchema);
  const options = {
    ...runSettings(suites, shared),
    suites: suites.length > 0 ? suites : undefined,
    models: model,
    agents: agent,
    harnesses: harness,
    defenceSets: defence?.map((level) => (level === "none" ? [] : level.split("+"))),
    disclosures: disclose ? [false, true] : undefined,
    out: flags.out,
  };
  print(
    await watchRun((hooks) => matrix({ ...options, ...hooks })),
    (summary) => asTerminal(matrixDocument(summary)),
    flags,
  );
}
