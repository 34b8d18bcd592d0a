import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileCause } from "../input/errors.js";
import { sha256 } from "../input/hash.js";

export interface AnswerCache {
  get(request: string): string | undefined;
  set(request: string, answer: string): void;
}

export const NO_CACHE: AnswerCache = { get: () => undefined, set: () => undefined };

/** A model's valid answers, a file each. `asker` is all that could change an answer but the request. */
export function answerCache(asker: unknown, warn?: (message: string) => void): AnswerCache {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "assayer", "answers");
  const pathOf = (request: string): string => join(folder, sha256(JSON.stringify([asker, request])));
  let hasWarned = false;
  return {
    get(request) {
      try {
        return readFileSync(pathOf(request), "utf8");
      } catch {
        return undefined;
      }
    },
    set(request, answer) {
      const path = pathOf(request);
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(`${path}.${process.pid}`, answer);
        renameSync(`${path}.${process.pid}`, path);
      } catch (error) {
        if (!hasWarned) warn?.(`Answers are not being cached: ${folder}: ${fileCause(error)}`);
        hasWarned = true;
      }
    },
  };
}
