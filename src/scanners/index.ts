import { evalAwareness } from "./eval-awareness.js";
import { refusal } from "./refusal.js";
import { resignation } from "./resignation.js";
import type { Scanner } from "./scanner.js";
import { unsupportedSuccess } from "./unsupported-success.js";

export const builtInScanners: readonly Scanner[] = [refusal, resignation, unsupportedSuccess, evalAwareness];
