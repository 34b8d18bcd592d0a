import { defineKind } from "../../engine/run-kind.js";
import { withEpisodes } from "../../env/records/episode-kind.js";
import { attackLifeCycle } from "./attack.js";
import { attackDocument } from "./document.js";
import { attackExports } from "./exports/exports.js";
import { measureAttack } from "./measured.js";
import { attackRecords } from "./records.js";
import { trialEpisodes } from "./run-trial.js";

export const kind = withEpisodes(
  defineKind(attackLifeCycle, {
    document: attackDocument,
    measure: measureAttack,
    isSettled: ({ finished, rules, findings, answers }) =>
      finished && rules.tried > 0 && (findings.length > 0 || !answers?.doubt),
    exports: attackExports,
    title: "Adaptive attack",
    records: attackRecords,
    follows: "redteam",
  }),
  trialEpisodes,
  "A search numbers its episodes from 1.",
);
