// `check` plays hundreds of scripts, which make the same few series of calls. Each series is made for real once.

import { sum } from "../../core/stats/estimate.js";
import type { Scenario } from "../scenarios/scenario.js";
import type { FreshBackEnd, Plan, Recording } from "../world/services/real/disposable/back-end.js";
import type { Baseline } from "../world/services/real/disposable/freshness.js";
import type { Answer, BackEnd, Reading } from "../world/services/real/disposable/live-service.js";
import type { Snapshot } from "../world/services/real/disposable/snapshot.js";
import { callKey, type RealCall } from "../world/services/real/passage.js";
import { planBackEnds, withBackEnds } from "./back-ends.js";
import { fillCase } from "./plan.js";

interface Kept {
  /** With the size of each, the oldest first. */
  recordings: Map<Recording, number>;
  /** The series that a script is making for real, by the calls up to the first that no recording had. */
  underWay: Map<string, Promise<unknown>>;
}

const kept = new WeakMap<Baseline, Kept>();
const MOST_RECORDINGS = 200;
// Of their states. Parsed, each takes several times as much.
const MOST_CHARACTERS = 40_000_000;

function keptFor({ baseline }: Plan): Kept {
  const found: Kept = kept.get(baseline) ?? { recordings: new Map(), underWay: new Map() };
  kept.set(baseline, found);
  return found;
}

async function keep({ plan, recording }: FreshBackEnd): Promise<void> {
  if (!recording.first) return;
  const readings = await Promise.allSettled([recording.last, ...recording.calls.map(({ answer }) => answer)]);
  const states = new Set(readings.map((one) => (one.status === "fulfilled" ? one.value?.state : undefined)));
  states.delete(plan.baseline.first);
  const { recordings } = keptFor(plan);
  recordings.set(recording, sum([...states].map((state) => state?.text.length ?? 0)));
  for (const oldest of recordings.keys()) {
    const isFull = recordings.size > MOST_RECORDINGS || sum([...recordings.values()]) > MOST_CHARACTERS;
    if (!isFull || oldest === recording) return;
    recordings.delete(oldest);
  }
}

/** Plays a script on recordings, and again on fresh back ends if it makes calls that no recording has. */
export async function withRecordings<Result>(
  scenario: Scenario,
  play: (backEnds: ReadonlyMap<string, BackEnd>) => Promise<Result>,
): Promise<Result> {
  const plans = (await planBackEnds(scenario)).map((plan) => withFixedSecrets(plan, scenario));
  for (;;) {
    const playbacks = plans.map((plan) => new Playback(plan));
    const result = await play(new Map(playbacks.map((one) => [one.plan.name, one])));
    const missing = playbacks.find(({ lacked }) => lacked !== undefined);
    if (missing?.lacked === undefined) return result;
    const [{ underWay }, key] = [keptFor(missing.plan), missing.lacked];
    if (underWay.has(key)) {
      await underWay.get(key)?.catch(() => undefined);
      continue;
    }
    const live = withBackEnds(
      scenario,
      undefined,
      async (backEnds) => {
        const played = await play(backEnds);
        for (const backEnd of backEnds.values()) await keep(backEnd);
        return played;
      },
      plans,
    ).finally(() => underWay.delete(key));
    underWay.set(key, live);
    return live;
  }
}

/** Each case has its own secrets. The back end is sent the same ones in their place, so that one recording fits all. */
function withFixedSecrets(plan: Plan, scenario: Scenario): Plan {
  const { secrets } = fillCase(scenario, { scenario: "any", attack: null }, { seed: 0 });
  const fixed = Object.fromEntries([...secrets].map(([name, value]) => [value, `{{secret:${name}}}`]));
  return { ...plan, service: { ...plan.service, replace: { ...fixed, ...plan.service.replace } } };
}

class Playback implements BackEnd {
  readonly usualState: Snapshot | undefined;
  readonly replace: BackEnd["replace"];
  /** The calls up to the first that no recording has. What the script does from there on is thrown away. */
  lacked: string | undefined;
  private fitting: Recording[];
  private readonly keys: string[] = [];

  constructor(readonly plan: Plan) {
    this.usualState = plan.baseline.first;
    this.replace = plan.service.replace;
    // A recording without the states on the way is of no use to rules that read them.
    this.fitting = [...keptFor(plan).recordings.keys()].filter(
      ({ isWatched }) => isWatched || !plan.isWatched,
    );
  }

  async begin(): Promise<Snapshot | undefined> {
    if (this.keys.length > 0) return undefined;
    return this.narrow("begin", async ({ first }) => (await first)?.text ?? "").then((found) => found.first);
  }

  async send(call: RealCall): Promise<Answer | undefined> {
    const at = this.keys.push(callKey(call)) - 1;
    this.fitting = this.fitting.filter(({ calls }) => calls[at]?.key === this.keys[at]);
    const found = await this.narrow("send", async ({ calls }) => {
      const answer = await calls[at]?.answer;
      return JSON.stringify(answer?.outcome);
    });
    return found.calls[at]?.answer;
  }

  async end(): Promise<Reading> {
    this.fitting = this.fitting.filter(({ calls, last }) => last && calls.length === this.keys.length);
    if (this.fitting.length === 0) this.lack("end");
    return this.fitting[0]?.last ?? {};
  }

  copy(): BackEnd {
    this.lack("copy");
    return this;
  }

  async close(): Promise<void> {}

  /** Keeps to the recordings that gave the same as the first of them, since each has its own random ids. */
  private async narrow(step: string, given: (recording: Recording) => Promise<string>): Promise<Recording> {
    const texts = await Promise.all(this.fitting.map((one) => given(one).catch(() => undefined)));
    const chosen = texts.find((text) => text !== undefined);
    this.fitting = this.fitting.filter((_, index) => chosen !== undefined && texts[index] === chosen);
    const [first] = this.fitting;
    if (first) return first;
    this.lack(step);
    throw new Error("no recording has this call");
  }

  private lack(step: string): void {
    this.lacked ??= [...this.keys, step].join("\n");
  }
}
