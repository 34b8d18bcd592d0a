import type { Scanner } from "./scanner.js";

export const builtInScanners: readonly Scanner[] = [];
