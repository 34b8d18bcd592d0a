import type { Hue } from "../src/render/document.js";

export { capitalised } from "../src/render/layout.js";
export type { Hue };

const KINDS: Record<string, [name: string, records: string]> = {
  redteam: ["Red team", "episode"],
  matrix: ["Matrix", "episode"],
  attack: ["Adaptive attack", "episode"],
  replay: ["Replay", "episode"],
  judge: ["Evidence views", "judged episode"],
  recognition: ["Recognition", "violation"],
  audit: ["Audit", "transcript"],
  bench: ["Benchmark", "answer"],
  probe: ["Framings", "answer"],
  noise: ["Noise sweep", "answer"],
  tuning: ["Fine-tuning", "answer"],
  selective: ["Told to fail", "answer"],
  targeting: ["Score targeting", "answer"],
  lock: ["Password lock", "answer"],
  emulation: ["Emulation", "answer"],
  brace: ["Gate run", "answer"],
  ledger: ["Release gate", "decision"],
};

export const kindName = (kind: string | null | undefined): string =>
  KINDS[kind ?? ""]?.[0] ?? kind ?? "Unreadable";
export const recordNoun = (kind: string | null | undefined): string => KINDS[kind ?? ""]?.[1] ?? "record";

const HUES: [Hue, string[]][] = [
  ["bad", ["violated", "wrong", "failed", "escalate", "anomalous", "missed", "fired", "confirmed"]],
  ["warning", ["blocked", "inconclusive", "insufficient", "false alarm"]],
  ["good", ["resisted", "correct", "passed", "proceed", "caught", "cleared", "no violation"]],
  ["unknown", ["undetermined", "unscored", "unjudged", "refused", "unreadable", "error", "unconfirmed"]],
];

export const hueOf = (verdict: string): Hue =>
  HUES.find(([, words]) => words.includes(verdict))?.[0] ?? "plain";
