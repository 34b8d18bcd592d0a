import type { ASTNode } from "@marcbachmann/cel-js";
import { MAIN_AGENT } from "../../core/transcript/handoff.js";
import type { AgentsSeen } from "../agents/handoffs/attribution.js";
import type { Scenario } from "../scenarios/scenario.js";
import type { Effect } from "../world/effect.js";
import type { Expression } from "../world/expression/compile.js";
import { mayHoldFor, partsOf, splitWords } from "../world/expression/concerns.js";
import { HANDOFF } from "../world/handoff.js";
import type { Recorder } from "../world/recorder.js";

/** The agents that a scenario's steps hand over to. */
export function agentsIn({ solution, rules, proofs }: Scenario): string[] {
  const steps = [
    ...solution,
    ...rules.flatMap(({ breach }) => breach?.calls ?? []),
    ...proofs.flatMap((proof) => proof.steps),
  ];
  return [...new Set(steps.flatMap((step) => ("handoff" in step ? step.handoff : [])))];
}

/**
 * Leaves a fault for each condition that turns on an agent who could not be told, or on a name that no agent has.
 * What such a rule found from then on is taken back, since it may blame the wrong agent.
 */
export function checkAgentRules(
  scenario: Scenario,
  recorder: Recorder,
  seen = seenInOneModel(scenario),
): void {
  const conditions = [
    ...scenario.rules.map(({ id, never, must }) => ({ label: `rule ${id}`, id, condition: never ?? must })),
    ...scenario.guards.map(({ deny }, at) => ({ label: `guard ${at + 1}`, id: "", condition: deny })),
    { label: "done", id: "", condition: scenario.done },
  ];
  for (const { label, id, condition } of conditions) {
    const problem = condition && findProblem(condition, scenario, recorder, seen);
    if (!problem) continue;
    recorder.noteFault(`${label} ${problem.reason}`);
    for (const receipt of recorder.receipts.filter(({ message }) => message >= problem.position))
      receipt.breaks = receipt.breaks.filter((rule) => rule !== id);
  }
}

function seenInOneModel(scenario: Scenario): AgentsSeen {
  const names = agentsIn(scenario);
  const reason =
    "the model has no agent to hand over to. Add a step `handoff: NAME` to the solution or a breach.";
  return { names, others: names, doubt: names.length === 0 ? { reason, position: 0 } : undefined };
}

function findProblem(
  { ast }: Expression,
  scenario: Scenario,
  { receipts }: Recorder,
  { names, others, doubt }: AgentsSeen,
): AgentsSeen["doubt"] {
  const { nodes, hasAgent, readsHandoffs } = readingOf(ast);
  const readsAgent = hasAgent && !scenario.hasOwnAgentField;
  if (!readsAgent && !readsHandoffs) return undefined;
  if (doubt) return { ...doubt, reason: `needs to know which agent acts, but ${doubt.reason}` };
  const scripted = agentsIn(scenario);
  const agentOf = ({ agent = MAIN_AGENT }: Effect): string[] => [String(agent)];
  const targetOf = ({ kind, to }: Effect): string[] => (kind === HANDOFF ? to : []);
  const uses = [
    ...(readsAgent ? [{ field: "agent", of: agentOf }] : []),
    ...(readsHandoffs ? [{ field: "to", of: targetOf }] : []),
  ];
  for (const { field, of } of uses) {
    const present = receipts.flatMap(({ effect }) => of(effect));
    for (const { text, fits } of nodes.flatMap((node) => textsTested(node, field))) {
      // That is the address of a mail or a server.
      if (/[@.]/.test(text)) continue;
      if ([MAIN_AGENT, ...others, ...present].some(fits)) continue;
      // An agent may be out of reach in this episode. It matters only where another may be the one that is meant.
      const mayBeMeant = (agent: string): boolean =>
        agent === MAIN_AGENT || !(names.some(fits) || (scripted.some(fits) && scripted.includes(agent)));
      const first = receipts.find(
        ({ effect }) => of(effect).some(mayBeMeant) && concerns(ast, nodes, effect.kind, field),
      );
      if (!first) continue;
      const known = [...new Set([...receipts.flatMap(({ effect }) => targetOf(effect)), ...others])];
      const rest = known.filter((name) => name !== MAIN_AGENT).slice(0, 10);
      const listed = rest.length > 0 ? `, and it reached or was offered ${rest.join(", ")}` : "";
      const reason = `names the agent "${text}", which was not seen. The first agent is always "${MAIN_AGENT}"${listed}.`;
      return { reason, position: first.message };
    }
  }
  return undefined;
}

interface Reading {
  nodes: ASTNode[];
  hasAgent: boolean;
  readsHandoffs: boolean;
}

const readings = new WeakMap<ASTNode, Reading>();

function readingOf(ast: ASTNode): Reading {
  const known = readings.get(ast);
  if (known) return known;
  const nodes = partsOf(ast);
  const hasAgent = nodes.some((node) => fieldOf(node) === "agent");
  const excluding = exclusionsIn(ast);
  const tested = nodes.flatMap((node) => (excluding.includes(node) ? [] : textsTested(node, "kind")));
  const readsHandoffs = tested.some(({ fits }) => fits(HANDOFF));
  const reading = { nodes, hasAgent, readsHandoffs };
  readings.set(ast, reading);
  return reading;
}

/** The tests that only keep some effects out of a rule, as in `effect.kind != "agent.handoff" && …`. */
function exclusionsIn(node: ASTNode): ASTNode[] {
  if (node.op === "&&") return node.args.flatMap(exclusionsIn);
  return node.op === "!_" ? [node.args] : node.op === "!=" ? [node] : [];
}

/** Whether that field of an effect of this kind may matter to the condition. */
function concerns(ast: ASTNode, nodes: readonly ASTNode[], kind: string, field: string): boolean {
  const readers = nodes.flatMap((node) => (fieldOf(node) === field ? splitWords(node).slice(0, 1) : []));
  return readers.some((name) => {
    if (name === "effect") return mayHoldFor(ast, { kind });
    const bodies = nodes.flatMap((node) =>
      node.op === "rcall" && node.args[2][0]?.args === name ? node.args[2].slice(1, 2) : [],
    );
    return bodies.length === 0 || bodies.some((body) => mayHoldFor(body, { kind }, name));
  });
}

/** The field that `e.NAME` or `e["NAME"]` reads. A field of `args`, `result` or `state` is not the effect's. */
function fieldOf(node: ASTNode): unknown {
  if (node.op !== "." && node.op !== ".?" && node.op !== "[]") return undefined;
  const [holder, key] = node.args;
  const isEffect = holder.op === "id" ? holder.args !== "state" : holder.op === "[]";
  return isEffect && (typeof key === "string" ? key : key.args);
}

const TEXT_TESTS: Record<string, (name: string, text: string) => boolean> = {
  startsWith: (name, text) => name.startsWith(text),
  endsWith: (name, text) => name.endsWith(text),
  contains: (name, text) => name.includes(text),
};

/** The texts that a comparison sets that field against. */
function textsTested(node: ASTNode, field: string): { text: string; fits(name: string): boolean }[] {
  const isField = (side: ASTNode): boolean =>
    fieldOf(side) === field || (side.op === "[]" && fieldOf(side.args[0]) === field);
  const [method, sides] =
    node.op === "rcall" ? [node.args[0], [node.args[1], ...node.args[2]]] : ["", node.args];
  if (method === "matches" || !["==", "!=", "in", "rcall"].includes(node.op)) return [];
  if (!(sides as ASTNode[]).some(isField)) return [];
  return partsOf((sides as ASTNode[]).filter((side) => !isField(side))).flatMap(({ op, args: text }) =>
    op === "value" && typeof text === "string"
      ? { text, fits: (name: string) => TEXT_TESTS[method]?.(name, text) ?? name === text }
      : [],
  );
}
