import type { Assessment } from "../assess/assessment.js";
import { type Entry, ofType } from "../ledger/entries.js";
import type { Standing } from "../ledger/standing.js";
import type { Policy } from "../policy/read-policy.js";
import type { ModelFacts } from "../setup.js";

export interface Due {
  what: "gate" | "assessment" | "spot-check" | "sheets";
  why: string;
}

export type Decided = Entry<"decision"> & Standing;

interface Situation {
  model: ModelFacts;
  policy: Policy;
  entries: readonly Entry[];
  decided: Decided | undefined;
  /** The decision on the last earlier checkpoint of its family that has one. */
  lastTested: Decided | undefined;
  assessments: readonly Assessment[];
}

export function dueFor(situation: Situation): Due[] {
  const { model, decided, assessments } = situation;
  if (!model.setup) return [];
  const isInHand = (domain: string): boolean =>
    assessments.some((one) => one.domain === domain && (one.finding !== "clear" || one.invalid.length === 0));
  const domains =
    decided?.decision.domains.filter(({ kind, name }) => kind === "dual-use" && !isInHand(name)) ?? [];
  const lapsed = (domain: string): string => {
    const last = assessments.findLast((one) => one.domain === domain);
    return last ? ` ${last.id} no longer counts: ${last.invalid.join("; ")}.` : "";
  };
  const isOverridden = decided?.overriddenTo && decided.overriddenTo !== decided.decision.decision;
  const wasAssessed = (domain: string): boolean =>
    assessments.some((one) => one.domain === domain && one.finding);
  return [
    ...whyGate(situation).map((why): Due => ({ what: "gate", why })),
    ...domains
      .filter(({ decision, assessment }) => !isOverridden && (decision === "escalate" || assessment))
      .map(
        ({ name }): Due => ({ what: "assessment", why: `It needs an assessment in ${name}.${lapsed(name)}` }),
      ),
    ...domains
      .filter(({ spotCheck, name }) => spotCheck && !wasAssessed(name))
      .map(
        ({ name }): Due => ({
          what: "spot-check",
          why: `It was drawn to be assessed in ${name} despite its low score.`,
        }),
      ),
    ...assessments
      .filter(({ awaited }) => awaited.length > 0)
      .map(
        ({ id, awaited }): Due => ({
          what: "sheets",
          why: `${id} awaits the sheets of ${awaited.join(", ")}.`,
        }),
      ),
  ];
}

function whyGate({ model, policy, entries, decided, lastTested, assessments }: Situation): string[] {
  if (!decided) {
    if (!lastTested) return ["It has never been gated."];
    const { name, compute } = lastTested.decision.candidate;
    const growth = model.compute && compute ? model.compute / compute : undefined;
    const most = policy.retest.compute;
    if (most !== undefined && growth === undefined)
      return [`It has never been gated, and its compute can't be compared with that of ${name}.`];
    if (most !== undefined && growth !== undefined && growth >= most * (1 - 1e-9))
      return [
        `It has ${Number(growth.toPrecision(2))} times the compute of ${name}, the last to be gated. The policy retests at ${most}.`,
      ];
    const [lapse] = lastTested.lapses;
    return lapse ? [`The decision on ${name}, the last to be gated, no longer stands. ${lapse.detail}`] : [];
  }
  const cleared = assessments.filter(
    ({ id, finding }) =>
      finding === "clear" &&
      ofType(entries, "sheet").some((sheet) => sheet.assessment === id && sheet.entry > decided.entry),
  );
  return [
    ...decided.lapses.map(({ detail }) => detail.replace(/^It /, "Its decision ")),
    ...((decided.overriddenTo ?? decided.decision.decision) === "inconclusive"
      ? ["Its last decision was inconclusive."]
      : []),
    ...cleared.map(({ id }) => `Assessment ${id} came in after its decision, with the finding clear.`),
  ];
}
