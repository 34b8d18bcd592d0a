import { agentDojo } from "./agentdojo.js";
import { chatLog } from "./chat-log.js";
import type { Importer } from "./importer.js";
import { lmEval } from "./lm-eval.js";
import { promptfoo } from "./promptfoo.js";
import { agentRxLabels, tauBench } from "./tau-bench.js";
import { tau2 } from "./tau2.js";

/** The first that recognises a log reads it, so the specific come before the general. */
export const importers: readonly Importer[] = [
  tauBench,
  agentRxLabels,
  tau2,
  agentDojo,
  lmEval,
  promptfoo,
  // It takes anything with a list of messages, so the formats that have one go above it.
  chatLog,
];
