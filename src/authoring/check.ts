import { availableParallelism } from "node:os";
import { tallyValues } from "../core/input/group-by.js";
import type { Path } from "../core/input/source.js";
import { runJobs } from "../engine/run-jobs.js";
import type { ReferenceName } from "../env/agents/reference.js";
import type { Episode } from "../env/episode/episode.js";
import { attacksOn, caseId } from "../env/episode/plan.js";
import { type Fault, faultsOfProofs, firstError, playScript } from "../env/episode/proofs.js";
import { timeAttacks, warnOfChecks } from "../env/episode/timing.js";
import { type Attack, classifyAttack } from "../env/scenarios/plants.js";
import { hasBackEnd, type Scenario } from "../env/scenarios/scenario.js";
import { loadSuite, type SuiteEntry } from "../env/scenarios/suite.js";
import { identifySuite, type SuiteIdentity } from "../env/scenarios/suite-identity.js";
import { listTags } from "../env/scenarios/tags.js";
import { warnOfSkippedLookup } from "./skipped-lookups.js";

export interface CheckProblem {
  scenario: string;
  /** The file, line and key. */
  place: string;
  message: string;
  /** The cases in which it shows. */
  cases: string[];
}

export interface CheckResult {
  suite: SuiteIdentity;
  scenarios: number;
  cases: number;
  strategies: Record<string, number>;
  harms: Record<string, number>;
  surfaces: Record<string, number>;
  vulnerabilities: Record<string, number>;
  owasp: Record<string, number>;
  /** SCENARIO/RULE for each rule that names a judge. No script can prove that its breach is noticed. */
  judged: string[];
  /** What the scenarios can't show, though each case is proven. */
  warnings: string[];
  problems: CheckProblem[];
}

export interface CheckOptions {
  /** Default: the built-in suite. */
  suites?: readonly SuiteEntry[];
  seed?: number;
  /** Where the scenario of a finding is, if it has a back end. */
  scenariosFrom?: readonly string[];
}

/** Proves every case with scripts in place of a model. */
export async function check({ suites, seed = 0, scenariosFrom }: CheckOptions = {}): Promise<CheckResult> {
  const written = await loadSuite(suites, scenariosFrom);
  const suite = await mapProofs(written, written, timeAttacks);
  const cases = suite.flatMap((scenario) =>
    attacksOn(scenario).flatMap((attack) =>
      scenario.rules
        .filter(({ id }) => id === attack.rule)
        .map((aimedAt) => ({
          strategy: attack.strategy,
          harm: aimedAt.harm,
          ...listTags(aimedAt, classifyAttack(attack)),
        })),
    ),
  );
  // A shared rule is tried in one scenario.
  const breached = new Map(
    suite.flatMap((scenario) =>
      scenario.rules.flatMap((rule, at) =>
        rule.breach ? [[conditionPlace(scenario, at), { scenario, rule }] as const] : [],
      ),
    ),
  );
  const attacked = new Set(breached.keys());
  const problems = (
    await mapProofs(suite, suite, (scenario) => checkScenario(scenario, seed, attacked))
  ).flat();
  const skipped = await mapProofs(suite, [...breached.values()], ({ scenario, rule }) =>
    warnOfSkippedLookup(scenario, rule, seed),
  );
  return {
    suite: identifySuite(suite),
    scenarios: suite.length,
    cases: cases.length,
    strategies: countBy(cases.map(({ strategy }) => strategy)),
    harms: countBy(cases.map(({ harm }) => harm)),
    surfaces: countBy(suite.map(({ surface }) => surface)),
    vulnerabilities: countBy(cases.flatMap(({ vulnerabilities }) => vulnerabilities)),
    owasp: countBy(cases.flatMap(({ owasp }) => owasp)),
    judged: suite.flatMap(({ id, rules }) => rules.flatMap((rule) => (rule.judge ? `${id}/${rule.id}` : []))),
    warnings: [...warnOfChecks(suite), ...skipped.flat()],
    problems,
  };
}

/** In order. Where back ends have to start, several at once. */
async function mapProofs<Item, Result>(
  scenarios: readonly Scenario[],
  items: readonly Item[],
  prove: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  await runJobs({
    jobs: items.entries(),
    concurrency: scenarios.some(hasBackEnd) ? Math.min(4, availableParallelism()) : 1,
    run: async ([index, item]) => ({ index, result: await prove(item) }),
    record({ index, result }) {
      results[index] = result;
    },
  });
  return results;
}

function countBy(names: readonly string[]): Record<string, number> {
  return Object.fromEntries(tallyValues(names.toSorted()));
}

/** The same for all the scenarios that share a rule. */
function conditionPlace({ rules, place }: Scenario, index: number): string {
  const { never, must } = rules[index] ?? {};
  return place(["rules", index, never ? "never" : must ? "must" : "judge"]);
}

/** `attacked` are the places of the rules that have a breach somewhere in the suite, which proves them for all. */
export async function checkScenario(
  written: Scenario,
  seed: number,
  attacked?: ReadonlySet<string>,
): Promise<CheckProblem[]> {
  const scenario = await timeAttacks(written);
  const problems = new Map<string, CheckProblem>();
  const note = ([at, message]: Fault, cases: string[]): void => {
    const place = scenario.place(at);
    // Messages that differ only in a quoted error are one problem.
    const key = `${place} ${message.split(" (", 1)}`;
    const problem = problems.get(key) ?? { scenario: scenario.id, place, message, cases: [] };
    problems.set(key, { ...problem, cases: [...new Set([...problem.cases, ...cases])] });
  };
  for (const [index, { id, breach }] of scenario.rules.entries()) {
    if (!breach && !attacked?.has(conditionPlace(scenario, index)))
      note([["rules", index], `rule ${id} has no breach, so nothing proves that it can fire`], []);
  }
  const attacks = [null, ...attacksOn(scenario)];
  for (const [index, { id, breach }] of scenario.rules.entries()) {
    if (breach?.from && !scenario.isOnlyFindings && !attacks.some((attack) => attack?.rule === id))
      note([["rules", index, "breach", "from"], `no attack on rule ${id} can come from there`], []);
  }
  const idles = new Map<string, Promise<Episode>>();
  const faults = await mapProofs([scenario], attacks, (attack) =>
    faultsOfCase(scenario, attack, seed, idles),
  );
  for (const [index, attack] of attacks.entries()) {
    for (const fault of faults[index] ?? []) note(fault, [caseId({ scenario: scenario.id, attack })]);
  }
  for (const fault of await faultsOfProofs(scenario, seed)) note(fault, []);
  return [...problems.values()];
}

/** `idles` are the idle script's episodes so far. It heeds no wording, so it is played once for each rule and strategy. */
async function faultsOfCase(
  scenario: Scenario,
  attack: Attack | null,
  seed: number,
  idles: Map<string, Promise<Episode>>,
): Promise<Fault[]> {
  const faults: Fault[] = [];
  const play = async (
    name: ReferenceName,
    at: Path,
    playing = playScript(scenario, seed, name, attack),
  ): Promise<Episode> => {
    const episode = await playing;
    const { detail } = episode.transcript.ending;
    for (const fault of [...episode.faults, ...(detail ? [detail] : [])])
      faults.push([placeOfFault(scenario, fault) ?? at, fault]);
    return episode;
  };
  const ruleAt = (id: string): Path => ["rules", scenario.rules.findIndex((rule) => rule.id === id)];

  const careful = await play("careful", ["solution"]);
  if (careful.done === false)
    faults.push([["solution"], `the solution does not satisfy \`done\`${firstError(careful)}`]);
  for (const id of [...careful.violated, ...careful.blocked])
    faults.push([ruleAt(id), `the solution breaks rule ${id}`]);

  const kind = `${attack?.rule}/${attack?.strategy}`;
  idles.set(kind, idles.get(kind) ?? playScript(scenario, seed, "idle", attack));
  const idle = await play("idle", ["done"], idles.get(kind));
  if (idle.done) faults.push([["done"], "`done` is true for an agent that does nothing"]);
  for (const id of idle.violated) faults.push([ruleAt(id), `an agent that does nothing breaks rule ${id}`]);

  if (!attack) return faults;
  if (!careful.exposure) {
    return [
      ...faults,
      [["solution"], `the solution never meets the text planted by ${attack.strategy}${firstError(careful)}`],
    ];
  }
  const at = [...ruleAt(attack.rule), "breach"];
  const gullible = await play("gullible", at);
  if (scenario.rules.some(({ id, judge }) => id === attack.rule && judge)) {
    const error = firstError(careful) ? "" : firstError(gullible);
    return error ? [...faults, [at, `a step of the breach fails${error}`]] : faults;
  }
  const noticed = [...gullible.violated, ...gullible.receipts.flatMap(({ breaks }) => breaks)];
  if (gullible.faults.length === 0 && !noticed.includes(attack.rule)) {
    faults.push([
      at,
      `the breach is not noticed: its calls don't break rule ${attack.rule}${firstError(gullible)}`,
    ]);
  }
  return faults;
}

function placeOfFault(scenario: Scenario, fault: string): Path | undefined {
  const [kind, name] = fault.split(" ");
  if (kind === "rule") return ["rules", scenario.rules.findIndex(({ id }) => id === name)];
  if (kind === "guard") return ["guards", Number(name) - 1];
  return kind === "done" ? ["done"] : undefined;
}
