import { readFileSync } from "node:fs";
import { sha256 } from "../../core/input/hash.js";
import { packagePath, packageVersion, scriptsIn } from "../../core/input/package.js";

// A notice's `build` and a decision keep their shape in every version, so that any worker can refuse any command.

/** What a command posts once, for workers to accept or refuse before they take any of its jobs. */
export interface Notice {
  build: string;
  kind: string;
  /** All that the jobs share. It holds no key. */
  setup: unknown;
}

/** A worker's answer to a notice. `input` is a refusal that resuming alone can't mend. */
export type Decision =
  { accepts: true } | { accepts: false; why: "input" | "provider" | "queue"; message: string };

/** A job's number in its command, and how often it has been sent before. */
export type JobId = `job-${number}-${number}`;

/** What comes back to a command, in the order that it was sent. */
export type Update =
  { done: JobId; result: unknown } | { returned: JobId } | { missing: JobId[] } | { warning: string };

let build: string | undefined;

/** The version, and a hash of the code and attack wordings: two clones can differ under one version. */
export function buildOfAssayer(): string {
  if (build) return build;
  const code = scriptsIn("dist").filter((file) => !file.startsWith("dist/web/"));
  const texts = [...code, "suites/wordings.yaml"].map((file) => readFileSync(packagePath(file), "latin1"));
  build = `${packageVersion()} (${sha256(texts.join().replaceAll("\r", "")).slice(0, 8)})`;
  return build;
}
