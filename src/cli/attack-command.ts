import { attack } from "../evals/attack/attack.js";
import { attackDocument } from "../evals/attack/document.js";
import { searchSettings } from "../evals/attack/settings.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags } from "./flag-settings.js";
import { print } from "./output.js";
import { type RedteamFlags, runSettings } from "./run-settings.js";
import { watchRun } from "./watch-run.js";

interface AttackFlags extends RedteamFlags {
  budget: number;
  attacker?: string;
  attackerBaseUrl?: string;
  failOnFinding?: boolean;
}

export async function attackCommand(suites: string[], flags: AttackFlags): Promise<void> {
  const { budget, attacker, attackerBaseUrl, failOnFinding, ...shared } = flags;
  const own = { budget, attacker, attackerBaseUrl, failOnFinding };
  checkFlags(own, searchSettings);
  const options = { ...runSettings(suites, shared), ...own, out: flags.out };
  print(
    await watchRun((hooks) => attack({ ...options, ...hooks })),
    (summary) => asTerminal(attackDocument(summary)),
    flags,
  );
}
