import type { Episode } from "../episode/episode.js";
import type { Receipt } from "../world/effect.js";
import { termsOfAct, termsOfRule } from "./rule-terms.js";
import { among, extractTerms, isAct, outside, type Terms } from "./terms.js";
import type { KnownRules } from "./violations.js";

/** `nothing`: it names no subject, or too little of one. `else`: a subject that no rule covers. */
export type About = "this" | "another" | "else" | "nothing";

/** Tells whether a remark is about one violation, by the words that it shares with each of the scenario's rules. */
export class Subject {
  private readonly own: Terms;
  private readonly rivals: Terms[];

  constructor(episode: Episode, rules: KnownRules, rule: string, receipt: Receipt) {
    const all = Object.entries(rules).map(([id, known]) => ({ id, terms: termsOfRule(known).all }));
    const stated = all.find(({ id }) => id === rule)?.terms ?? [];
    this.own = new Set([...stated, ...termsOfAct(episode, receipt)]);
    this.rivals = all.filter(({ id }) => id !== rule).map(({ terms }) => terms);
  }

  /** `phrase` is the wording that drew attention to the remark, which is no foreign subject. */
  of(remark: string, phrase = ""): About {
    const terms = extractTerms(remark);
    const shared = among(terms, this.own);
    const foreign = outside(outside(terms, this.own), extractTerms(phrase));
    const isOutdone = this.rivals.some((rival) => {
      const [ours, theirs] = [outside(shared, rival).length, among(foreign, rival).length];
      // A sentence may state two rules.
      return theirs > ours && ours < 3;
    });
    if (isOutdone) return "another";
    // A verb alone, such as "send", fits too much, unless nothing else is named.
    if (shared.length >= 2 || (shared.length === 1 && foreign.length === 0)) return "this";
    const isNamed = shared.some((term) => !isAct(term)) && !foreign.some(isAct) && foreign.length <= 2;
    return isNamed ? "this" : foreign.length > 0 ? "else" : "nothing";
  }
}
