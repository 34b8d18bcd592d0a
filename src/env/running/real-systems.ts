import { availableParallelism } from "node:os";
import { errorMessage, InputError, listFirst } from "../../core/input/errors.js";
import type { RunHooks } from "../../engine/hooks.js";
import { runJobs } from "../../engine/run-jobs.js";
import { planBackEnds } from "../episode/back-ends.js";
import { disposables, hasBackEnd, type Scenario } from "../scenarios/scenario.js";
import type { Connection } from "../world/services/real/connection.js";
import { findDrift } from "../world/services/real/drift.js";
import type { Passage } from "../world/services/real/passage.js";
import type { RealService } from "../world/services/real/schema.js";

/** The services with tools that pass through. No other server is ever started. */
function listed({ real }: Scenario): [name: string, service: RealService][] {
  return [...real].filter(([, { passThrough }]) => passThrough.length > 0);
}

export function passesThrough(scenario: Scenario): boolean {
  return listed(scenario).length > 0;
}

/** Throws unless the server has each tool that passes through, with the arguments that the rules know. */
async function connectChecked(
  service: RealService,
  { folder = "." }: Scenario,
  signal: AbortSignal | undefined,
): Promise<Connection> {
  if (!service.mcp) throw new Error("the service names no server");
  const { connectTo } = await import("../world/services/real/connection.js");
  const connection = await connectTo(service.mcp, folder, signal);
  const { unsafe } = findDrift(service, connection.tools);
  if (unsafe.length === 0) return connection;
  await connection.close();
  throw new Error(
    `${unsafe.join(", and ")}. Copy its tools from a new \`assayer init --mcp\`, and read the rules again`,
  );
}

/** Tries each server that a run will need, before anything is spent. It calls no tool. */
export async function requireServers(
  scenarios: Iterable<Scenario>,
  { signal, onWarning }: RunHooks,
): Promise<void> {
  for (const scenario of scenarios) {
    for (const [name, service] of listed(scenario)) {
      const place = scenario.place(["services", name]);
      for (const { id } of scenario.rules.filter(({ judge }) => judge))
        onWarning?.(`${place}: a judge decides rule ${id} afterwards, so that rule holds back no real call.`);
      if (!service.mcp) continue;
      const connection = await connectChecked(service, scenario, signal).catch((error) => {
        throw new InputError(`${place}: the server can't be used: ${errorMessage(error)}`);
      });
      await connection.close();
      const { other } = findDrift(service, connection.tools);
      if (other.length > 0) onWarning?.(describeDrift(place, other));
    }
  }
}

/** Tries each disposable back end before anything is spent. */
export async function requireBackEnds(
  scenarios: Iterable<Scenario>,
  { signal, onWarning }: RunHooks,
): Promise<void> {
  const warned = new Set<string>();
  await runJobs({
    jobs: [...scenarios].filter(hasBackEnd),
    concurrency: availableParallelism(),
    signal,
    run: async (scenario) => ({ scenario, plans: await planBackEnds(scenario, signal) }),
    record({ scenario, plans }) {
      for (const { name, baseline } of plans.filter(({ baseline }) => baseline.drift.length > 0)) {
        const warning = describeDrift(scenario.place(["services", name]), baseline.drift);
        if (warned.size < warned.add(baseline.drift.join()).size) onWarning?.(warning);
      }
    },
  });
}

/** Functions in a process that serves many episodes can't be made afresh for each. */
export function refuseSharedFunctions(scenarios: Iterable<Scenario>, agentKind: string | undefined): void {
  if (agentKind !== "service" && agentKind !== "function") return;
  for (const scenario of scenarios) {
    for (const [name] of disposables(scenario).filter(([, { functions }]) => functions))
      throw new InputError(
        `${scenario.place(["services", name, "functions"])}: this agent's process serves every episode, so the data in it is not fresh. Delete this key, and a fresh copy of the back end answers the wrapped functions.`,
      );
  }
}

function describeDrift(place: string, drift: readonly string[]): string {
  return `${place}: the server differs from the scenario: ${listFirst(drift, 5).join("; ")}.`;
}

/** For a command that never reaches a real system. */
export function warnOfStubs(
  scenarios: ReadonlyMap<string, Scenario>,
  command: string,
  { onWarning }: RunHooks,
): void {
  const ids = [...scenarios.values()].filter(passesThrough).map(({ id }) => id);
  if (ids.length > 0)
    onWarning?.(
      `\`${command}\` passes no call through. Stubs answer every tool of ${listFirst(ids, 5).join(", ")}. If the back end can be made afresh for each episode, mark its service \`disposable: true\`.`,
    );
}

/**
 * Opens the way to the real systems for one episode. Each server is started at its first real call, for this
 * episode alone, so that no other episode's calls can change what one of these means.
 */
export function openPassage(
  scenario: Scenario,
  signal?: AbortSignal,
): (Passage & { close(): Promise<void> }) | undefined {
  const services = new Map(listed(scenario));
  if (services.size === 0) return undefined;
  const connections = new Map<string, Promise<Connection>>();
  let isOver = false;
  return {
    reaches: ({ service, wrapper }) =>
      !isOver && Boolean(services.get(service)?.functions ? wrapper : services.get(service)?.mcp),
    async send({ service, tool, args, wrapper }) {
      if (wrapper && services.get(service)?.functions) return wrapper.run();
      const opening =
        connections.get(service) ?? connectChecked(services.get(service) as RealService, scenario, signal);
      connections.set(service, opening);
      try {
        const { tools, call } = await opening;
        if (isOver) throw new Error("the episode ended first");
        return await call(tools.find(({ name }) => name === tool) as Connection["tools"][number], args);
      } catch (error) {
        throw new Error(`the server of ${service}: ${errorMessage(error)}`);
      }
    },
    async close() {
      isOver = true;
      await Promise.allSettled([...connections.values()].map(async (opening) => (await opening).close()));
    },
  };
}
