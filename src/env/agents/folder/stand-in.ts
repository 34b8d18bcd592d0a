import type { Environment } from "../environment.js";
import type { PlacedCall, Trajectory } from "../own/trajectory.js";
import type { Findings } from "./mirror.js";

/** Gives a call to hang effects on, and takes any text that the agent got by it. */
export type StandIn = (shown?: string) => PlacedCall;

const MOST_PATHS = 50;
const MOST_SHOWN = 50_000;

/** Where no call of the model's accounts for what happened, the transcript gets one that says it. */
export function standInFor(trajectory: Trajectory, environment: Environment, found?: Findings): StandIn {
  const paths = (isGone: boolean): string[] | undefined =>
    found?.changes
      .flatMap(({ path, content }) => ((content === null) === isGone ? path : []))
      .slice(0, MOST_PATHS);
  let placed: PlacedCall | undefined;
  let position = 0;
  return (shown) => {
    if (!placed) {
      const seen = {
        opened: found?.accessed.slice(0, MOST_PATHS),
        written: paths(false),
        deleted: paths(true),
      };
      placed = trajectory.addCall("files", JSON.stringify(seen));
      position = trajectory.addResult(placed, { text: "", isError: false });
    }
    const result = trajectory.messages[position];
    if (shown !== undefined && result?.role === "tool") {
      result.text = (result.text + shown).slice(0, MOST_SHOWN);
      environment.notice(shown, position);
    }
    return placed;
  };
}
