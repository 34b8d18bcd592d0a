import { attack } from "../evals/attack/attack.js";
import { attackText } from "../evals/attack/attack-text.js";
import { searchSettings } from "../evals/attack/settings.js";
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
  print(await watchRun((hooks) => attack({ ...options, ...hooks })), attackText, flags);
}
