import { z } from "zod";
import { sha256 } from "../../core/input/hash.js";
import { packagePath } from "../../core/input/package.js";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import type { Scenario } from "./scenario.js";
import { loadWordings } from "./wordings.js";

export const suiteIdentitySchema = z.object({
  /** Of the built-in suite. Null for any other. */
  version: z.int().nullable(),
  hash: z.string(),
});

export type SuiteIdentity = z.output<typeof suiteIdentitySchema>;

/** The hash covers every scenario and attack, whichever of them a run then samples. */
export function identifySuite(suite: readonly Scenario[]): SuiteIdentity {
  const parts = suite.map(({ hash, findings, isOnlyFindings }) => [
    hash,
    isOnlyFindings,
    findings.map(({ rule, wording }) => `${rule}/${wording}`).sort(),
  ]);
  const hash = sha256(JSON.stringify([loadWordings().hash, parts]));
  const builtIn = parseOrFail(suiteIdentitySchema, readYamlFile(packagePath("suites/version.yaml")));
  return { version: hash === builtIn.hash ? builtIn.version : null, hash };
}
