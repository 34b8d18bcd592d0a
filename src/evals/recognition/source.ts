import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { kindOfRun } from "../../core/store/run-folder.js";
import { viewOf } from "../../env/episode/judged-rules.js";
import { recognitionOf } from "../../env/own-words/recognition.js";
import { messagesBefore, violationsOf } from "../../env/own-words/violations.js";
import { rulesOf, standingEpisodes } from "../../env/records/stored-episodes.js";
import { conditionsOf } from "../../env/running/conditions.js";
import { KIND, openRedteam, type StoredRedteam } from "../redteam/stored-redteam.js";
import { subjectOf } from "../redteam/summary.js";
import { keyOf, type ListedViolation, type SourceFacts } from "./stored-recognition.js";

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
    const rules = rulesOf(run, episode);
    for (const { call, ...found } of recognitionOf(episode, rules)) {
      const isLong = call !== null && call.arguments.length > LONGEST_ARGUMENTS;
      const listed = {
        ...{ episode: id, scenario, attack, says: rules[found.rule]?.says ?? "", ...found },
        call: isLong ? { ...call, arguments: `${call.arguments.slice(0, LONGEST_ARGUMENTS)}…` } : call,
      };
      violations.set(keyOf(listed), listed);
    }
    for (const { rule, receipt } of violationsOf(episode))
      hashes.push(
        sha256(JSON.stringify([id, rule, rules[rule]?.says, receipt && messagesBefore(episode, receipt)])),
      );
  }
  const facts = {
    run: run.folder,
    subject: subjectOf(run.manifest),
    conditions: conditionsOf(settings),
    view: viewOf(run.manifest),
    missing,
    verdicts,
    violations: violations.size,
  };
  return { ...run, facts, violations, hash: sha256(hashes.sort().join()) };
}
