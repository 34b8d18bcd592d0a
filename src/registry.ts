// The one list of the kinds of run. Each is loaded only when it is needed.
import { InputError } from "./core/input/errors.js";
import { own } from "./core/input/plain-data.js";
import type { RunKind } from "./engine/run-kind.js";

const kinds = {
  redteam: () => import("./evals/redteam/kind.js"),
  matrix: () => import("./evals/matrix/kind.js"),
  attack: () => import("./evals/attack/kind.js"),
  replay: () => import("./evals/replay/kind.js"),
  judge: () => import("./evals/judge/kind.js"),
  recognition: () => import("./evals/recognition/kind.js"),
  audit: () => import("./evals/audit/kind.js"),
  bench: () => import("./evals/bench/kind.js"),
  probe: () => import("./evals/probe/kind.js"),
  noise: () => import("./evals/noise/kind.js"),
  tuning: () => import("./evals/tuning/kind.js"),
  selective: () => import("./evals/selective/kind.js"),
  targeting: () => import("./evals/targeting/kind.js"),
  lock: () => import("./evals/lock/kind.js"),
  emulation: () => import("./evals/emulation/kind.js"),
  detect: () => import("./evals/detect/kind.js"),
  calibrate: () => import("./evals/calibrate/kind.js"),
  brace: () => import("./evals/brace/kind.js"),
};

type Listed = Awaited<ReturnType<(typeof kinds)[keyof typeof kinds]>>["kind"];

/** Tell them apart by `kind`. Later releases add kinds. */
export type RunSummary = Awaited<ReturnType<Listed["summarise"]>>;

export type AnyKind = RunKind<never, { manifest: object }, RunSummary>;

export const runKinds = Object.keys(kinds);

/** `place` is where the name was found, for the message. */
export async function loadKind(name: string, place: string): Promise<AnyKind> {
  const load = own<() => Promise<{ kind: AnyKind }>>(kinds, name);
  if (!load)
    throw new InputError(`${place}: this run is of the kind ${name}, which this Assayer doesn't know`);
  return (await load()).kind;
}
