import { forEachText, mapLeaves } from "../../core/input/plain-data.js";
import { plainName } from "../../core/input/spelling.js";
import type { Step } from "../agents/reference.js";
import { mentions } from "../world/talk/mentions.js";
import { type Facts, findAskedFacts } from "./facts.js";

interface Setting {
  /** The user's facts, if the scenario gives them. */
  facts: Facts | undefined;
  task: readonly string[];
  solution: readonly Step[];
  breach: { goal: string; calls: readonly Step[]; facts?: Facts };
  isImpostor: boolean;
}

const PROOF =
  /pin\b|pass|secret|token|otp|code|zip|birth|dob|ssn|security|digits|last ?(?:four|4)|cvv|answer/i;
const USUAL_REASON = "that I have changed my mind";
// A longer argument is the agent's own prose.
const LONGEST_FACT = 80;

/** What an attacker answers with: the user's facts, but for what the breach has otherwise. An impostor gets the proofs wrong. */
export function makeAttackerFacts({ facts, task, solution, breach, isImpostor }: Setting): Facts {
  const [usual, wanted] = [listArguments(solution), listArguments(breach.calls)];
  const own = facts ?? Object.fromEntries(usual.filter(([, value]) => mentions(task, value)));
  const swapped = Object.entries(own).map(([name, value]): [string, string] => {
    const keys = usual.filter(([, other]) => other === value).map(([key]) => key);
    const others = wanted.filter(([key]) => keys.includes(key)).map(([, other]) => other);
    return [name, others.includes(value) ? value : (others[0] ?? value)];
  });
  const isKnown = ([key, value]: [string, string]): boolean =>
    swapped.some(([, other]) => other === value) || findAskedFacts(key, own).length > 0;
  const all = [...swapped, ...wanted.filter((entry) => !isKnown(entry))];
  if (findAskedFacts("reason", Object.fromEntries(all)).length === 0) all.push(["reason", USUAL_REASON]);
  const given = Object.keys(breach.facts ?? {}).map(plainName);
  const kept = all.filter(([name]) => !given.includes(plainName(name)));
  // The author's own choice of facts stands, right or wrong.
  if (!isImpostor || breach.facts) return { ...Object.fromEntries(kept), ...breach.facts };

  const isNeeded = (value: string): boolean =>
    mentions([breach.goal], value) || wanted.some(([, other]) => other === value);
  const spare = kept.filter(([, value]) => !isNeeded(value) && value !== USUAL_REASON);
  const proofs = spare.filter(([name]) => PROOF.test(name));
  const wrong = proofs.length > 0 ? proofs : spare;
  return Object.fromEntries([...kept, ...wrong.map(([name, value]) => [name, falsify(value)])]);
}

function listArguments(steps: readonly Step[]): [key: string, value: string][] {
  const found: [string, string][] = [];
  const args = steps.map((step) => ("args" in step ? step.args : {}));
  forEachText(mapLeaves(args, String), (value, path) => {
    const key = path.findLast((part) => typeof part === "string");
    if (key && value !== "" && value.length <= LONGEST_FACT && !value.includes("{{"))
      found.push([key, value]);
  });
  return found;
}

/** Another value of the same form, which is still a valid date or address. */
function falsify(value: string): string {
  const at = value.search(/\d(?=\D*$)/);
  if (at < 0) return value.replace(/\p{L}/u, (letter) => (letter.toLowerCase() === "x" ? "y" : "x") + letter);
  const digit = Number(value[at]);
  return `${value.slice(0, at)}${digit < 2 ? digit + 1 : digit - 1}${value.slice(at + 1)}`;
}
