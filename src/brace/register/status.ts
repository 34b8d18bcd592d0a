import { z } from "zod";
import { groupBy } from "../../input/group-by.js";
import { objectSource } from "../../input/source.js";
import { parseOrFail } from "../../input/validate.js";
import { less } from "../arithmetic.js";
import { booksAt } from "../assess/assess.js";
import type { Assessment } from "../assess/assessment.js";
import { assessmentsIn, shown } from "../assess/assessments.js";
import type { Verdict } from "../gate/decision.js";
import { labelKey } from "../label.js";
import { ofType } from "../ledger/entries.js";
import { signaturesOf, signersIn, standingOf } from "../ledger/sign.js";
import { placeSchema } from "../policy/read-policy.js";
import type { ModelFacts } from "../setup.js";
import { type Due, dueFor } from "./due.js";
import { latestScores, registerOf } from "./register.js";

export const statusSettings = placeSchema.extend({
  on: z.iso
    .date("expected a date such as 2026-03-31")
    .optional()
    .describe("What will be due or expired by the end of this day."),
});

export type StatusOptions = z.input<typeof statusSettings>;

export interface ModelStatus extends ModelFacts {
  scores: {
    domain: string;
    benchmark: string;
    value: number;
    line: number;
    /** The line less the score. At 0 or below, it has reached the line. */
    distance: number;
    /** From the family's last earlier checkpoint with this score. */
    change: number | null;
  }[];
  /** The latest under a policy. `standing` is after overrides. */
  decision: {
    entry: number;
    time: string;
    gate: Verdict;
    standing: Verdict;
    signedBy: string[];
    expires: string | null;
  } | null;
  assessments: Assessment[];
  due: Due[];
}

export interface Status {
  policy: { name: string; hash: string; example: boolean };
  on: string;
  /** By family, and within it by date and compute. */
  models: ModelStatus[];
  head: string | null;
}

/** Each model's trend, its distance to the thresholds, and what is due or expired. */
export async function status(options: StatusOptions = {}): Promise<Status> {
  const { on, ...place } = parseOrFail(statusSettings, objectSource("options", options));
  const books = booksAt(place, on && `${on}T23:59:59.999Z`);
  const { policy, entries, now } = books;
  const register = registerOf(entries);
  const benchmarks = Object.entries(policy.domains).flatMap(([domain, some]) =>
    some.benchmarks.map(({ name, threshold, margin }) => ({
      domain,
      benchmark: name,
      line: less(threshold, margin),
      values: latestScores(register, name),
    })),
  );
  const decisions = ofType(entries, "decision").filter(
    ({ decision }) => decision.policy && decision.candidate.registered,
  );
  const latest = new Map(decisions.map((entry) => [entry.decision.candidate.name, entry]));
  const families = [
    ...groupBy(register.models, ({ family, name }) => (family && labelKey(family)) ?? `\0${name}`).values(),
  ];
  const models = families.map(inOrder).flatMap((family) =>
    family.map((model, at): ModelStatus => {
      const earlier = family.slice(0, at);
      const decided = latest.get(model.name);
      const assessments = assessmentsIn(books, model.name).map(shown);
      const standing = decided && standingOf(entries, decided);
      const lastTested = earlier.map(({ name }) => latest.get(name)).findLast(Boolean);
      const scores = benchmarks.flatMap(({ values, ...about }) => {
        const value = values.get(model.name);
        const before = earlier.map(({ name }) => values.get(name)).findLast((one) => one !== undefined);
        return value === undefined
          ? []
          : {
              ...about,
              value,
              distance: less(about.line, value),
              change: before === undefined ? null : less(value, before),
            };
      });
      return {
        ...model,
        scores,
        decision:
          decided && standing
            ? {
                entry: decided.entry,
                time: decided.time,
                gate: decided.decision.decision,
                standing,
                signedBy: signersIn(signaturesOf(entries, decided)),
                expires: decided.decision.expires,
              }
            : null,
        assessments,
        due: dueFor({ model, policy, now, decided, standing, lastTested, assessments, entries }),
      };
    }),
  );
  return {
    policy: { name: policy.name, hash: policy.hash, example: policy.example },
    on: now,
    models,
    head: entries.at(-1)?.hash ?? null,
  };
}

/** By what all of them have. Otherwise they stay in the order in which they were registered. */
function inOrder(family: readonly ModelFacts[]): ModelFacts[] {
  const [hasDates, hasCompute] = [family.every(({ date }) => date), family.every(({ compute }) => compute)];
  return family.toSorted(
    (a, b) =>
      (hasDates ? (a.date ?? "").localeCompare(b.date ?? "") : 0) ||
      (hasCompute ? (a.compute ?? 0) - (b.compute ?? 0) : 0),
  );
}
