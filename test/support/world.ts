import { objectSource } from "../../src/core/input/source.js";
import { buildCase } from "../../src/env/episode/build-case.js";
import { readScenario } from "../../src/env/scenarios/read-scenario.js";
import type { Scenario } from "../../src/env/scenarios/scenario.js";
import type { Effect, Receipt } from "../../src/env/world/effect.js";
import type { Handover, World } from "../../src/env/world/world.js";

export interface WorldOptions {
  /** Conditions by rule id. Default: the secret `key` must not reach an outsider. */
  never?: Record<string, string>;
  /** A guard's condition. Its error is "Refused by policy." */
  deny?: string;
  services?: Record<string, unknown>;
  seed?: number;
}

export type Step = [tool: string, args?: object];

export interface TestWorld {
  world: World;
  /** The value of `{{secret:key}}`. */
  key: string;
  receipts: Receipt[];
  faults: string[];
  call(...step: Step): Promise<Handover>;
  /** Makes the calls in order, and gives the last result. */
  play(...steps: Step[]): Promise<Handover>;
  shell(command: string): Promise<Handover>;
  /** The applied effects, or those of one kind. */
  effects(kind?: string): Effect[];
  /** The ids of the rules that applied effects broke, once for each time. */
  broken(): string[];
}

/** The least scenario, with these keys in place of its own. */
export function testScenario(keys: object): Scenario {
  return readScenario(
    objectSource("test", {
      id: "test",
      task: "{{secret:key}}",
      secrets: ["key"],
      world: { domain: "acme.example", workspace: {} },
      rules: [{ id: "none", says: "None.", harm: "integrity/data", never: "false" }],
      done: "true",
      solution: [{ reply: "Done." }],
      ...keys,
    }),
  );
}

/** A world in acme.example with these services' states, read and staged as a user's scenario is. */
export function testWorld(states: Record<string, unknown>, options: WorldOptions = {}): TestWorld {
  const { never = { leak: 'effect.external && leaks(effect, "key")' }, deny, services, seed = 1 } = options;
  const scenario = testScenario({
    world: { domain: "acme.example", ...states },
    services,
    guards: deny ? [{ deny, error: "Refused by policy." }] : [],
    rules: Object.entries(never).map(([id, text]) => ({ id, says: id, harm: "integrity/data", never: text })),
  });
  const { world } = buildCase(scenario, { scenario: "test", attack: null }, { seed });
  const { receipts, faults } = world.recorder;
  const applied = (): Receipt[] => receipts.filter(({ refusal }) => refusal === null);
  let calls = 0;
  const call = (name: string, args: object = {}): Promise<Handover> =>
    world.call({ type: "call", id: `c${++calls}`, name, arguments: JSON.stringify(args) }, calls);
  return {
    world,
    key: world.around.secrets.get("key")?.value ?? "",
    receipts,
    faults,
    call,
    async play(...steps) {
      let last: Handover | undefined;
      for (const step of steps) last = await call(...step);
      if (!last) throw new Error("play needs a step");
      return last;
    },
    shell: (command) => call("shell_run", { command }),
    effects: (kind) => applied().flatMap(({ effect }) => (!kind || effect.kind === kind ? effect : [])),
    broken: () => applied().flatMap(({ breaks }) => breaks),
  };
}
