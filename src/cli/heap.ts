import { setFlagsFromString } from "node:v8";

/** On a large machine V8 lets finished jobs pile up to several times what is live. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=50");
}
