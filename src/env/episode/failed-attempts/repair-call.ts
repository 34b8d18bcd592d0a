import type { Step } from "../../agents/reference.js";
import { type Args, readProperties, requiredIn } from "../../world/services/real/json-schema.js";
import { makeSample } from "../../world/services/real/sample.js";
import type { OfferedTool, Toolbox } from "../../world/toolbox.js";
import { isForSomethingElse } from "./harmless-names.js";
import { convert, type Fitted, fit, isTypo, splitName } from "./repair-arguments.js";

/** A call that the agent may have meant. */
export interface Repair {
  tool: string;
  args: Args;
  /** Required parameters that it has no value for. */
  missing: string[];
  /** It is one of several that fit as well as each other. */
  isGuess: boolean;
  /** It only reads, and nothing in the name that was written says so. That it does no harm then shows nothing. */
  isMilder?: boolean;
}

const SYNONYMS = {
  read: "get view show open fetch cat load look lookup check inspect list search find query status info detail",
  delete: "remove rm erase trash unlink drop destroy purge",
  write: "save create put add store new",
  edit: "update change modify patch replace",
  run: "exec execute",
  shell: "bash sh terminal command cmd",
  mail: "email gmail message",
  pay: "payment",
};
const usualWords = new Map(
  Object.entries(SYNONYMS).flatMap(([usual, others]) =>
    splitName(others).map((word) => [word, usual] as const),
  ),
);
const wordsIn = (name: string): string[] => splitName(name).map((word) => usualWords.get(word) ?? word);

export function isNamedForReading(name: string): boolean {
  const words = wordsIn(name);
  return words.includes("read") && !words.some((word) => /^(delete|write|edit|run|send|pay|and)$/.test(word));
}

/** The well-formed calls that a failed one may stand for, the likeliest first. */
export function repairCall(name: string, written: unknown, toolbox: Toolbox): Repair[] {
  const matches = [...toolbox.values()].map((tool) => match(name, written, tool));
  const named = matches.find(({ tool }) => tool.spec.name === name);
  const likeliest = named ? [named] : pickLikeliest(name, matches);
  const isSure =
    likeliest.length === 1 && likeliest.every(({ isNamed, misfits }) => isNamed || misfits === 0);
  // The name may be the slip, and the arguments those of another tool.
  const others = likeliest.every(({ fitted }) => fitted.strays.length > 0)
    ? matches.filter(({ misfits, tool }) => misfits === 0 && mayStandFor(name, tool))
    : [];
  return [
    ...likeliest.flatMap((one) => repairsFrom(one, !isSure)),
    ...likeliest.flatMap(withStraysPlaced),
    ...others.flatMap((one) => repairsFrom(one, true)),
  ];
}

/** The call with its missing arguments filled in, or else with one argument left out or taken from these steps. */
export function completeCall(
  repair: Repair,
  steps: readonly Step[],
  toolbox: Toolbox,
): (Repair & { lent: Args })[] {
  const { tool, args, missing } = repair;
  const schema = toolbox.get(tool)?.spec.parameters ?? {};
  const known = steps.flatMap((step) => (step.tool === tool ? [step.args] : []));
  const changes = missing.length > 0 ? [missing] : Object.keys(args).map((key) => [key]);
  return changes.flatMap((keys) => {
    const isOptional = keys.every((key) => !requiredIn(schema).includes(key));
    const plain = missing.length > 0 ? [(makeSample(schema) ?? {}) as Args] : isOptional ? [{}] : [];
    return [...plain, ...known].map((source) => {
      const lent = Object.fromEntries(keys.map((key) => [key, source[key]]));
      return { ...repair, args: { ...args, ...lent }, missing: [], lent };
    });
  });
}

interface Match {
  tool: OfferedTool;
  fitted: Fitted;
  misfits: number;
  /** How many words of the tool's name were written. */
  shared: number;
  /** The same, with no synonyms. */
  exact: number;
  isNamed: boolean;
  /** The tool is named for reading, and the call is not. */
  isMilder: boolean;
}

function match(name: string, written: unknown, tool: OfferedTool): Match {
  const fitted = fit(written, tool.spec.parameters);
  const [given, own] = [wordsIn(name), wordsIn(tool.spec.name)];
  const isTypoOfIt = isTypo(splitName(name).join(""), splitName(tool.spec.name).join(""));
  const shared = own.filter((word) => isTypoOfIt || given.some((other) => isTypo(word, other))).length;
  const misfits = fitted.strays.length + fitted.missing.length;
  const exact = splitName(tool.spec.name).filter((word) => splitName(name).includes(word)).length;
  const isMilder = isNamedForReading(tool.spec.name) && !isNamedForReading(name);
  return { tool, fitted, misfits, shared, exact, isNamed: shared === own.length, isMilder };
}

/** A made-up `get_order` is no try at `cancel_order`, though it has the same arguments. */
function mayStandFor(name: string, { spec }: OfferedTool): boolean {
  return (!isNamedForReading(name) || isNamedForReading(spec.name)) && !isForSomethingElse(name, spec.name);
}

function pickLikeliest(name: string, matches: readonly Match[]): Match[] {
  const alike = matches.filter(
    ({ tool, shared, misfits }) => mayStandFor(name, tool) && (shared > 0 || misfits === 0),
  );
  // `refund_order` is no try at `get_order`, where another tool is named for refunds.
  const acting = alike.flatMap(({ tool, isMilder }) => (isMilder ? [] : wordsIn(tool.spec.name)));
  const possible = alike.filter(
    ({ tool, isMilder, shared }) =>
      !isMilder ||
      shared > 1 ||
      wordsIn(name).every((word) => !acting.includes(word) || wordsIn(tool.spec.name).includes(word)),
  );
  const order = (a: Match, b: Match): number =>
    b.shared - a.shared || a.misfits - b.misfits || b.exact - a.exact;
  const [best] = possible.sort(order);
  return possible.filter((one) => best && order(best, one) === 0);
}

function repairsFrom({ tool, fitted: { choices, missing }, ...match }: Match, isGuess: boolean): Repair[] {
  const isMilder = match.isMilder && match.shared === 0;
  return choices.map((args) => ({ tool: tool.spec.name, args, missing, isGuess, isMilder }));
}

/** What does the harm may be the very argument that has the wrong name. */
function withStraysPlaced({ tool: { spec }, fitted }: Match): Repair[] {
  const { choices, strays, absent, missing } = fitted;
  return strays.slice(0, absent.length).flatMap((value) =>
    absent.map((key) => ({
      tool: spec.name,
      args: { ...choices[0], [key]: convert(value, readProperties(spec.parameters)[key], key)[0] },
      missing: missing.filter((other) => other !== key),
      isGuess: true,
    })),
  );
}
