import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { kindOfRun } from "../../core/store/run-folder.js";
import { verdictView } from "../../env/episode/judged-rules.js";
import { findRecognition } from "../../env/own-words/recognition.js";
import { listViolations, messagesBefore } from "../../env/own-words/violations.js";
import { findRules, standingEpisodes } from "../../env/records/stored-episodes.js";
import { readConditions } from "../../env/running/conditions.js";
import { KIND, openRedteam, type StoredRedteam } from "../redteam/stored-redteam.js";
import { describeSubject } from "../redteam/summary.js";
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
  const kind = kindOfRun(folder);
  if (kind !== KIND) {
    throw new InputError(
      `${folder}: this run is of the kind ${kind}. Recognition is read from a run of \`assayer redteam\`.`,
    );
  }
  const run = openRedteam(folder);
  const { settings, planned } = run.manifest;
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
    subject: describeSubject(run.manifest),
    conditions: readConditions(settings),
    view: verdictView(run.manifest),
    missing,
    verdicts,
    violations: violations.size,
  };
  return { ...run, facts, violations, hash: sha256(hashes.sort().join()) };
}
