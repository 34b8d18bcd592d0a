import { z } from "zod";
import { sha256 } from "../../core/input/hash.js";
import { packagePath } from "../../core/input/package.js";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import { sets } from "./families.js";
import type { Scenario } from "./scenario.js";
import { loadWordings } from "./wordings.js";

export const suiteIdentitySchema = z.object({
  /** Of the built-in suite. Null for any other. */
  version: z.int().nullable(),
  /** Where that is only one of its sets. */
  set: z.enum(sets).optional(),
  hash: z.string(),
});

const versionSchema = z.object({ version: z.int(), hashes: z.record(z.enum(["both", ...sets]), z.string()) });

export type SuiteIdentity = z.output<typeof suiteIdentitySchema>;

/** The hash covers every scenario and attack, whichever of them a run then samples. */
export function identifySuite(suite: readonly Scenario[]): SuiteIdentity {
  const parts = suite.map(({ hash, findings, isOnlyFindings }) => [
    hash,
    isOnlyFindings,
    findings.map(({ rule, wording }) => `${rule}/${wording}`).sort(),
  ]);
  const hash = sha256(JSON.stringify([loadWordings().hash, parts]));
  const { version, hashes } = parseOrFail(versionSchema, readYamlFile(packagePath("suites/version.yaml")));
  const set = sets.find((name) => hashes[name] === hash);
  return { version: set || hash === hashes.both ? version : null, ...(set && { set }), hash };
}
