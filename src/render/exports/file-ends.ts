import { statSync } from "node:fs";
import { readSpan } from "../../core/store/json-lines.js";

const LENGTH = 1024;

export function readHead(path: string, length = LENGTH): string {
  return readSpan(path, [0, Math.min(length, statSync(path).size)]).toString();
}

export function readTail(path: string): string {
  const { size } = statSync(path);
  return readSpan(path, [Math.max(0, size - LENGTH), Math.min(LENGTH, size)]).toString();
}
