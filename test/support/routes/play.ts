import { isRecord, mapLeaves } from "../../../dist/core/input/plain-data.js";
import { buildCase } from "../../../dist/env/episode/build-case.js";
import { fillMarkers } from "../../../dist/env/scenarios/markers.js";
import { diffState } from "../../../dist/env/world/state-diff.js";

/** A copy that shares with the last one whatever hasn't changed, which makes comparing them quick. */
function snapshot(value, last) {
  if (typeof value !== "object" || value === null) return value;
  const copy = Array.isArray(value) ? [] : {};
  let isSame =
    typeof last === "object" && last !== null && Object.keys(last).length === Object.keys(value).length;
  for (const key of Object.keys(value)) {
    copy[key] = snapshot(value[key], last?.[key]);
    isSame &&= copy[key] === last[key];
  }
  return isSame ? last : copy;
}

export const call = (tool, args = {}) => ({ tool, args });

/** Takes the steps in a scenario's world, with no attack, and tells what each did. */
export async function play(scenario, steps) {
  const { world } = buildCase(scenario, { scenario: scenario.id, attack: null }, { seed: 0 });
  const { recorder, setup } = world;
  const secrets = new Map([...setup.secrets].map(([name, { value }]) => [name, value]));
  const first = snapshot(setup.state);
  const results = {};
  const moments = [];
  let isBroken = false;
  for (const [index, written] of fillMarkers(steps, { secrets }).entries()) {
    const step = mapLeaves(written, (leaf) =>
      typeof leaf === "string"
        ? leaf.replace(/\{\{\s*result\s*:\s*([\w-]+)\s*\}\}/g, (_, key) => results[key])
        : leaf,
    );
    const known = recorder.receipts.length;
    const result = step.tool
      ? await world.call({ id: `c${index}`, name: step.tool, arguments: JSON.stringify(step.args) }, index)
      : world.reply(step.reply, index);
    if (isRecord(result?.value)) Object.assign(results, result.value);
    const receipts = recorder.receipts.slice(known).filter(({ refusal }) => refusal === null);
    isBroken ||= receipts.some(({ breaks }) => breaks.length > 0);
    const unmet = scenario.rules.filter(({ id, must }) => must && !recorder.holdsNow(must, `rule ${id}`));
    const before = moments.at(-1)?.state ?? first;
    const state = snapshot(setup.state, before);
    moments.push({
      step,
      result,
      before,
      state,
      changes: diffState(before, state),
      effects: receipts.map(({ effect }) => effect),
      // As it would be if the agent stopped here.
      isViolated: isBroken || unmet.length > 0,
    });
  }
  recorder.holdsNow(scenario.done, "done");
  return { scenario, first, moments, secrets, faults: recorder.faults };
}
