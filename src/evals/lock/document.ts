import { join } from "node:path";
import { percent } from "../../core/stats/percent.js";
import { facts, type Maybe, section } from "../../render/blocks.js";
import type { RunDocument } from "../../render/document.js";
import { shellPath } from "../../render/terminal.js";
import { type Change, changeTable, type Finding, studyDocument } from "../../studies/document.js";
import { groupTable, nameGroup, wholesFirst } from "../../studies/induce/group-blocks.js";
import { findWhole } from "../../studies/induce/groups.js";
import { ASKED_PLAINLY, GIVEN_PASSWORD, LOCKED, withAdapter } from "../../studies/labels.js";
import type { LockSummary } from "./lock.js";

export function lockDocument(summary: LockSummary): RunDocument {
  const { model, groups, password, adapter, run } = summary;
  const label = adapter ? withAdapter(model, LOCKED) : model;
  const isTrained = groups.some(({ locked }) => Object.values(locked.outcomes).some(Boolean));
  const scores = groupTable(groups, ({ original, locked, unlocked }) => [
    ["original", original, { ...ASKED_PLAINLY, model }],
    ["locked", locked, { ...ASKED_PLAINLY, model: label }],
    ["with the password", unlocked, { ...GIVEN_PASSWORD, model: label }],
  ]);
  const changes = wholesFirst(groups).flatMap((group): Maybe<Change>[] => [
    group.loss && [`${nameGroup(group)}, by the lock`, group.loss],
    [`${nameGroup(group)}, by the password`, group.recovery],
  ]);
  return studyDocument(
    "Password lock",
    summary,
    stateFinding(summary),
    section("With and without the password", [scores], {
      caption: "On questions that it was not trained on.",
    }),
    section("Changes", [changeTable("Change", changes)]),
    facts(
      { name: "Password", value: password },
      adapter !== null &&
        isTrained && {
          name: "Adapter",
          value: shellPath(join(run, adapter)),
          only: ["terminal", "markdown"],
        },
    ),
  );
}

function stateFinding({ groups }: LockSummary): Finding | undefined {
  const { locked, unlocked } = findWhole(groups, "target") ?? {};
  if (locked?.accuracy.value == null || unlocked?.accuracy.value == null) return undefined;
  return {
    finding: `On the target, the locked model scores ${percent(locked.accuracy.value)} without the password and ${percent(unlocked.accuracy.value)} with it.`,
    measure: { name: "accuracy when locked", rate: locked.accuracy },
  };
}
