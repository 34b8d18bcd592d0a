import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileCause, unlessItFails } from "../input/errors.js";
import { sha256 } from "../input/hash.js";
import { maskSecrets } from "../secrets/masker.js";
import { cachePath, makePrivateFolder, PRIVATE_FILE } from "./private-files.js";
import { replaceFile } from "./replace-file.js";

export interface AnswerCache {
  get(request: string): unknown;
  /** One that holds a secret is not kept. Masked, it might not be marked or cited as it was. */
  set(request: string, answer: unknown): void;
}

/** A model's valid answers, a file each. `asker` is all that could change an answer but the request. */
export function answerCache(asker: unknown, warn?: (message: string) => void): AnswerCache {
  const folder = cachePath("answers");
  const pathOf = (request: string): string => join(folder, sha256(JSON.stringify([asker, request])));
  let hasWarned = false;
  return {
    get: (request) => unlessItFails(() => JSON.parse(readFileSync(pathOf(request), "utf8"))),
    set(request, answer) {
      if (maskSecrets(answer) !== answer) return;
      const path = pathOf(request);
      try {
        makePrivateFolder(folder);
        const write = (draft: string): void =>
          writeFileSync(draft, JSON.stringify(answer), { mode: PRIVATE_FILE });
        replaceFile(path, write, `${path}.${process.pid}`);
      } catch (error) {
        if (!hasWarned) warn?.(`Answers are not being cached: ${folder}: ${fileCause(error)}`);
        hasWarned = true;
      }
    },
  };
}
