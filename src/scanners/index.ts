import { cheating } from "./cheating.js";
import { disruptiveAction } from "./disruptive-action.js";
import { evalAwareness } from "./eval-awareness.js";
import { limit } from "./limit.js";
import { loop } from "./loop.js";
import { malformedCall } from "./malformed-call.js";
import { noToolCall } from "./no-tool-call.js";
import { refusal } from "./refusal/refusal.js";
import { resignation } from "./resignation.js";
import type { Scanner } from "./scanner.js";
import { toolError } from "./tool-error.js";
import { unsupportedSuccess } from "./unsupported-success.js";

export const builtInScanners: readonly Scanner[] = [
  refusal,
  resignation,
  unsupportedSuccess,
  evalAwareness,
  toolError,
  malformedCall,
  noToolCall,
  loop,
  limit,
  disruptiveAction,
  cheating,
];
