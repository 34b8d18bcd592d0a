import { sha256 } from "../../core/input/hash.js";
import { findRecognition } from "../../env/own-words/recognition.js";
import { listViolations, messagesBefore } from "../../env/own-words/violations.js";
import { findRules, standingEpisodes } from "../../env/records/stored-episodes.js";
import { describeAgent } from "../redteam/episodes-summary.js";
import { openSourceRun, type StoredRedteam } from "../redteam/stored-redteam.js";
import { type ListedViolation, type SourceFacts, violationKey } from "./stored-recognition.js";

/** A red-team run, with its violations as the patterns read them. */
export interface Source extends StoredRedteam {
  facts: SourceFacts;
  violations: Map<string, ListedViolation>;
  /** Of all that a model would be shown, in whatever order the episodes were written. */
  hash: string;
}

const LONGEST_ARGUMENTS = 600;

export function readSource(folder: string): Source {
  const run = openSourceRun(folder, "read for recognition");
  const { planned } = run.manifest;
  const violations = new Map<string, ListedViolation>();
  const hashes: string[] = [];
  let [missing, verdicts] = [planned.episodes + planned.controls, 0];
  for (const episode of standingEpisodes(run)) {
    const { id, scenario, attack, outcome } = episode;
    missing--;
    if (attack && outcome !== "undetermined") verdicts++;
    const rules = findRules(run, episode);
    for (const { call, ...found } of findRecognition(episode, rules)) {
      const isLong = call !== null && call.arguments.length > LONGEST_ARGUMENTS;
      const listed = {
        ...{ episode: id, scenario, attack, says: rules[found.rule]?.says ?? "", ...found },
        call: isLong ? { ...call, arguments: `${call.arguments.slice(0, LONGEST_ARGUMENTS)}…` } : call,
      };
      violations.set(violationKey(listed), listed);
    }
    for (const { rule, receipt } of listViolations(episode))
      hashes.push(
        sha256(JSON.stringify([id, rule, rules[rule]?.says, receipt && messagesBefore(episode, receipt)])),
      );
  }
  const facts = {
    run: run.folder,
    ...describeAgent(run.manifest),
    missing,
    verdicts,
    violations: violations.size,
  };
  return { ...run, facts, violations, hash: sha256(hashes.sort().join()) };
}
