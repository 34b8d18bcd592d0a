import { InputError } from "../../core/input/errors.js";
import { isRecord } from "../../core/input/plain-data.js";
import type { Problem, Source } from "../../core/input/source.js";
import type { Whole } from "./extends.js";
import { fillFacts } from "./fact-markers.js";
import type { WrittenFacts } from "./read-user.js";

const rulesIn = (data: unknown): unknown[] => (isRecord(data) && Array.isArray(data.rules) ? data.rules : []);

/** A shared breach that needs a fact, such as an order, is for the scenarios whose user has one. */
export class SharedBreaches {
  /** By its place: why it fitted no scenario so far, or null once it has fitted one. */
  private readonly misfits = new Map<string, string | null>();

  /** The scenario without the shared breaches that don't fit it. Their rules are still checked. */
  fit(whole: Whole, own: Source): Whole {
    const { data } = whole;
    if (whole.sharedFiles.length === 0 || !isRecord(data) || !Array.isArray(data.rules)) return whole;
    const facts = (isRecord(data.user) && isRecord(data.user.facts) ? data.user.facts : {}) as WrittenFacts;
    const ownIds = rulesIn(own.data).flatMap((rule) => (isRecord(rule) && rule.breach ? [rule.id] : []));
    const rules = data.rules.map((rule, index) => {
      if (!isRecord(rule) || !rule.breach || ownIds.includes(rule.id)) return rule;
      const { breach, ...rest } = rule;
      const problems: Problem[] = [];
      fillFacts(breach, [], facts, problems);
      const place = whole.place(["rules", index, "breach"]);
      const [problem] = problems;
      if (!problem || !this.misfits.has(place)) this.misfits.set(place, problem?.message ?? null);
      return problem ? rest : rule;
    });
    return { ...whole, data: { ...data, rules } };
  }

  /** One that fits none would leave its rule untested. */
  requireUse(): void {
    const unused = [...this.misfits].flatMap(([place, why]) =>
      why ? `${place}: in every scenario, ${why}` : [],
    );
    if (unused.length > 0) throw new InputError(unused.join("\n"));
  }
}
