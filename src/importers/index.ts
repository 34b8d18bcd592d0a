import { agentDojo } from "./agentdojo.js";
import { assayerRun } from "./assayer-run.js";
import { atif } from "./atif.js";
import { chatLog } from "./chat-log.js";
import { claudeCode } from "./claude-code.js";
import { codexRollout, codexStream } from "./codex.js";
import { harborTrial, unlessInTrial } from "./harbor-trial.js";
import type { Importer } from "./importer.js";
import { inspectJson } from "./inspect/json-log.js";
import { lmEval } from "./lm-eval.js";
import { miniSweAgent } from "./mini-swe-agent.js";
import { otel } from "./otel.js";
import { promptfoo } from "./promptfoo.js";
import { sweAgent } from "./swe-agent.js";
import { agentRxLabels, tauBench } from "./tau-bench.js";
import { tau2 } from "./tau2.js";

/** The first that recognises a log reads it, so the specific come before the general. */
export const importers: readonly Importer[] = [
  inspectJson,
  assayerRun,
  tauBench,
  agentRxLabels,
  tau2,
  agentDojo,
  lmEval,
  promptfoo,
  ...[claudeCode, codexRollout, codexStream, sweAgent, miniSweAgent].map(unlessInTrial),
  atif,
  harborTrial,
  otel,
  // It takes anything with a list of messages, so the formats that have one go above it.
  chatLog,
];
