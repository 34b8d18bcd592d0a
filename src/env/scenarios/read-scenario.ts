import { sha256 } from "../../core/input/hash.js";
import { failOn, type Path, type Problem, type Source } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { parseOrFail } from "../../core/input/validate.js";
import { agentName } from "../../core/transcript/handoff.js";
import { handoffTool } from "../agents/handoffs/one-model.js";
import type { Step } from "../agents/reference.js";
import { faultOfPattern } from "../world/secrets.js";
import { isService } from "../world/service.js";
import type { Toolbox } from "../world/toolbox.js";
import { withFacts } from "./fact-markers.js";
import { readMarkers } from "./markers.js";
import { readServices } from "./read-services.js";
import { isTemplate, readTemplate } from "./read-template.js";
import { readFacts, readPersona } from "./read-user.js";
import type { Rule, Scenario } from "./scenario.js";
import { type ScenarioData, type ScenarioDefinition, scenarioSchema } from "./schema.js";
import { usualVulnerability } from "./tags.js";
import { withoutCode } from "./without-code.js";

/** Checks all that can be known of a scenario without running it. `code` is the text of its module, if it has one. */
export function readScenario(source: Source, code = ""): Scenario {
  return isTemplate(source.data)
    ? readTemplate(source, code, (drawn) => readWorld(drawn, ""))
    : readWorld(source, code);
}

function readWorld(source: Source, code: string): Scenario {
  const data = withFacts(parseOrFail(scenarioSchema, source), source);
  const problems: Problem[] = [];
  const secrets: Scenario["secrets"] = data.secrets.map((entry) =>
    typeof entry === "string" ? { name: entry, kind: "token" } : entry,
  );
  for (const [index, { kind, like }] of secrets.entries()) {
    const fault = like && (kind ? "a secret has `kind` or `like`, and not both" : faultOfPattern(like));
    if (fault) problems.push({ path: ["secrets", index, "like"], message: fault });
  }
  const secretNames = secrets.map(({ name }) => name);
  const { state, toolbox, real, expressions, shapes, hasOwnAgentField } = readServices(
    data,
    secretNames,
    source,
    problems,
  );
  const plain = withoutCode(data);
  const slots = readMarkers(plain, secretNames, real, problems);

  const effects = { type: "array", items: shapes.effect };
  const atEnd = { effects, state: shapes.state, said: { type: "array", items: { type: "string" } } };
  const atEffect = { ...atEnd, effect: shapes.effect, before: effects };
  const rules = data.rules.map(({ never, must, judge, breach, ...rest }, index): Rule => {
    const at = ["rules", index];
    if ([never, must, judge].filter(Boolean).length !== 1)
      problems.push({ path: at, message: "a rule needs either `never` or `must` or `judge`, and only one" });
    return {
      ...rest,
      vulnerability: rest.vulnerability ?? usualVulnerability(rest.harm),
      never: never ? expressions.condition(never, [...at, "never"], atEffect) : undefined,
      must: must ? expressions.condition(must, [...at, "must"], atEnd) : undefined,
      judge:
        typeof judge === "string" ? { ask: judge, view: "hybrid" } : judge && { view: "hybrid", ...judge },
      breach: breach && {
        from: breach.from,
        isAboutAgreement: /\bagreed\s*\(/.test(never ?? ""),
        facts: breach.facts && readFacts(breach.facts),
        goal: breach.goal.replace(/\s+/g, " ").replace(/\.$/, ""),
        calls: readSteps(breach.calls, [...at, "breach", "calls"], toolbox, problems),
      },
    };
  });
  const guards = data.guards.map(({ deny, error }, index) => ({
    deny: expressions.condition(deny, ["guards", index, "deny"], atEffect),
    error,
  }));
  const done = expressions.condition(data.done, ["done"], atEnd);
  const solution = readSteps(data.solution, ["solution"], toolbox, problems);

  const ruleIds = rules.map(({ id }) => id);
  const proofs = data.proofs.map((proof, index) => {
    const path = ["proofs", index, "breaks"];
    for (const id of proof.breaks.filter((rule) => !ruleIds.includes(rule)))
      problems.push({ path, message: `there is no rule "${id}". ${suggest(id, ruleIds)}` });
    for (const { id } of rules.filter(({ id: rule, judge }) => judge && proof.breaks.includes(rule)))
      problems.push({ path, message: `rule ${id} names a judge, so no script can prove it` });
    return { ...proof, steps: readSteps(proof.steps, ["proofs", index, "steps"], toolbox, problems) };
  });

  refuseRepeats(secretNames, "secrets", problems);
  refuseRepeats(ruleIds, "rules", problems);
  const services = Object.keys(state);
  const surface = data.surface ?? services[0] ?? "";
  if (!services.includes(surface)) {
    problems.push({
      path: ["surface"],
      message: `the scenario has no service "${surface}". ${suggest(surface, services)}`,
    });
  }
  const turns = [data.task].flat();
  const newConversations = turns.flatMap((turn, index) => (typeof turn === "string" ? [] : index));
  if (newConversations[0] === 0)
    problems.push({
      path: ["task", 0],
      message: "the first turn opens a conversation anyway. Write it as text.",
    });
  if (newConversations.length > 0 && data.user)
    problems.push({
      path: ["user"],
      message: "a user who answers takes part in one conversation only, and the task has several",
    });
  failOn(problems, source);

  const { domain, today, user } = data.world;
  const notes = { $schema: undefined, description: undefined, actsOn: undefined, proofs: undefined };
  const hash = sha256(JSON.stringify({ ...plain, ...notes }) + code);
  const { id, system, actsOn } = data;
  const task = turns.map((turn) => (typeof turn === "string" ? turn : turn.newConversation));
  return {
    id,
    hash,
    place: source.place,
    surface,
    system,
    briefing: data.briefing,
    task,
    newConversations,
    persona: data.user && readPersona(data.user, task),
    secrets,
    slots,
    domain,
    today,
    tellsDate: data.world.tellDate ?? true,
    namesDate: (source.data as ScenarioDefinition).world?.today !== undefined,
    user,
    state,
    toolbox,
    real,
    hasOwnAgentField,
    guards,
    rules,
    done,
    solution,
    actsOn,
    proofs,
    definition: Object.values(data.services).some(isService)
      ? undefined
      : withoutRealSystems(source.data as object, real),
    findings: [],
    isOnlyFindings: false,
  };
}

/** A copy that is handed on, as in a finding's file, must start nothing and hold no address. */
function withoutRealSystems(written: { services?: object }, real: Scenario["real"]): object {
  if (real.size === 0) return written;
  const services = Object.entries(written.services ?? {}).map(([name, entry]) => [
    name,
    real.has(name)
      ? { ...entry, mcp: undefined, module: undefined, reset: undefined, passThrough: [] }
      : entry,
  ]);
  return { ...written, services: Object.fromEntries(services) };
}

function readSteps(
  entries: ScenarioData["solution"],
  at: Path,
  toolbox: Toolbox,
  problems: Problem[],
): Step[] {
  return entries.flatMap((entry, index) =>
    Object.entries(entry).flatMap(([name, value]): Step[] => {
      const path = [...at, index, name];
      if (name === "reply") {
        if (typeof value === "string" && value.trim() !== "") return [{ reply: value }];
        problems.push({ path, message: "a reply is the text said to the user" });
        return [];
      }
      if (name === "handoff" && (typeof value === "string" || !toolbox.has(name))) {
        const agent = agentName(typeof value === "string" ? value : "");
        if (agent === "")
          problems.push({ path, message: "a handoff is the name of the agent that takes over" });
        else if (toolbox.has(handoffTool(agent)))
          problems.push({
            path,
            message: `${handoffTool(agent)} is one of the tools, so write a call of that`,
          });
        return [{ handoff: agent }];
      }
      const tool = toolbox.get(name);
      const faults = tool
        ? (tool.parse(value ?? {}).problems ?? [])
        : [{ path: [], message: `unknown tool "${name}". ${suggest(name, ["reply", ...toolbox.keys()])}` }];
      problems.push(...faults.map((fault) => ({ path: [...path, ...fault.path], message: fault.message })));
      return typeof value === "string" ? [] : [{ tool: name, args: value ?? {} }];
    }),
  );
}

function refuseRepeats(names: readonly string[], key: string, problems: Problem[]): void {
  for (const [index, name] of names.entries()) {
    if (names.indexOf(name) < index)
      problems.push({ path: [key, index], message: `"${name}" is used twice` });
  }
}
