import { audit } from "../evals/audit/audit.js";
import { auditDocument } from "../evals/audit/report/document.js";
import { type AuditSettingsInput, auditSettings } from "../evals/audit/settings.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags, type PriceFlags, pricesFrom } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

type Pairs = [string, string][];

interface AuditFlags extends Omit<AuditSettingsInput, "paths" | "scanners">, PriceFlags {
  column?: Pairs;
  pattern?: Pairs;
  ask?: Pairs;
  scanners?: string[];
  fresh?: boolean;
  out?: string;
  json?: boolean;
}

export async function auditCommand(paths: string[], flags: AuditFlags): Promise<void> {
  const {
    column,
    pattern = [],
    ask = [],
    scanners: files = [],
    fresh,
    out,
    json,
    priceInput,
    priceOutput,
    priceCached,
    ...same
  } = flags;
  const settings = {
    ...same,
    paths,
    columns: column && Object.fromEntries(column),
    prices: pricesFrom({ priceInput, priceOutput, priceCached }),
  };
  checkFlags(settings, auditSettings);
  const scanners = [
    ...files,
    ...pattern.map(([name, text]) => ({ name, pattern: text })),
    ...ask.map(([name, question]) => ({ name, ask: question })),
  ];
  print(
    await watchRun((hooks) => audit({ ...settings, scanners, fresh, out, ...hooks })),
    (summary) => asTerminal(auditDocument(summary)),
    {
      json,
    },
  );
}
