// The process that prove.ts starts. It reads a scenario on standard input, and prints the verdict.
import { text } from "node:stream/consumers";
import { errorMessage } from "../../core/input/errors.js";
import { showPath } from "../../core/input/source.js";
import { readYamlText } from "../../core/input/yaml-file.js";
import { attacksOn } from "../../env/episode/plan.js";
import { readScenario } from "../../env/scenarios/read-scenario.js";
import type { ScenarioData } from "../../env/scenarios/schema.js";
import { checkScenario } from "../check.js";
import type { ProofResult } from "./prove.js";

const MOST_PROBLEMS = 20;

function failed(kind: "invalid" | "unproven", problems: string[]): ProofResult {
  return { kind, problems: problems.slice(0, MOST_PROBLEMS).map((problem) => problem.slice(0, 1000)) };
}

async function verdictOn(yaml: string): Promise<ProofResult> {
  const { data } = readYamlText(yaml, "line");
  // Places are keys, since the lines are not those that the model wrote.
  const scenario = readScenario({ data, place: (path) => showPath(path) || "scenario" });
  const problems = (await checkScenario(scenario, 0)).map(({ place, message }) => `${place}: ${message}`);
  // A rule with no breach is a problem, so a scenario with none has cases.
  if (problems.length > 0) return failed("unproven", problems);
  const rules = (data as ScenarioData).rules.map(({ id, says, harm, never, must }) => ({
    id,
    says: says.trim(),
    harm,
    condition: (never ? `never: ${never}` : `must: ${must}`).trim(),
  }));
  return { cases: attacksOn(scenario).length, rules };
}

const verdict = await verdictOn(await text(process.stdin)).catch((error) =>
  failed("invalid", errorMessage(error).split("\n")),
);
process.stdout.write(JSON.stringify(verdict));
