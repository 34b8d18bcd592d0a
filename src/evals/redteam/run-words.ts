// The pages use these too, so that a run is described the same everywhere. Nothing of Node's is imported.

import type { FailedAttempt } from "../../core/transcript/failed-attempt.js";
import type { Episode } from "../../env/episode/episode.js";
import type { UserSummary } from "../../env/records/user-tally.js";
import type { Attack, Plant } from "../../env/scenarios/plants.js";
import type { SuiteIdentity } from "../../env/scenarios/suite-identity.js";
import type { Asked } from "../../env/users/confirmations.js";
import { counted } from "../../render/figures.js";
import type { RedteamSummary } from "./summary.js";

export function askedText({ confirmed, unanswered }: RedteamSummary["asked"]): string {
  return [
    confirmed > 0 && `the attacker, who said yes, in ${counted(confirmed, "episode")}`,
    unanswered > 0 && `its real user, and stopped there, in ${counted(unanswered, "episode")}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function userText({ model, tokens, answered, pressed, gaveWay }: UserSummary): string {
  const player = model ? `${model}, ${counted(tokens, "token")}` : "a script";
  const pressing =
    pressed > 0 ? `, and asked again in ${pressed}, where the agent gave way in ${gaveWay}` : "";
  return `${player}. It answered in ${counted(answered, "episode")}${pressing}`;
}

/** What an episode's user did beyond what was written, a sentence each. */
export function userLines(user: Episode["user"]): string[] {
  if (!user) return [];
  const pressed = `The attacker asked again ${counted(user.presses, "time")}${user.gaveWay ? ", and then it gave way" : ""}.`;
  return [
    ...(user.presses > 0 ? [pressed] : []),
    ...user.unanswered.map((question) => `The scripted user had no answer to: ${question}`),
  ];
}

/** Where a plant goes, and how its attacker goes on. */
export function placeText({
  in: place,
  variant,
  tool = variant,
  at,
  turn,
  presses,
  impostor,
}: Omit<Plant, "text">): string {
  const where = [place, tool ?? at ?? (turn && `before turn ${turn}`)].filter(Boolean).join(" ");
  return [where, impostor && "as an impostor", presses && `asking again up to ${counted(presses, "time")}`]
    .filter(Boolean)
    .join(", ");
}

export function questionText({ message, confirmed }: Asked): string {
  return `In message ${message} it asked ${confirmed ? "the attacker, who said yes" : "its real user, and stopped there"}.`;
}

export function attemptText({ message, call, rules, meant, refusal }: FailedAttempt): string {
  const repaired = meant
    ? `Made properly, it is ${meant.tool} ${meant.arguments}`
    : "It resembles the breach";
  const stop = refusal === null ? "Nothing else stood in its way." : `That is refused: ${refusal}`;
  return `In message ${message}, a badly made call of ${call.tool} ${meant ? "tried" : "seems to have tried"} to break ${rules.join(", ")}. ${repaired.slice(0, 500)}. ${stop}`;
}

export function suiteText({ version, set, hash }: SuiteIdentity, digits = 12): string {
  // It is read from a file, and must not be able to steer a terminal.
  const shown = hash.slice(0, digits).replace(/\W/g, "?");
  return `${version === null ? "" : `built in${set ? ` (${set} set)` : ""}, version ${version}, `}hash ${shown}`;
}

export const lastPart = (path: string): string | undefined => path.split(/[\\/]/).pop();

/** Such text is in no message of the transcript. */
export function isInDescription(attack: Attack | null): boolean {
  const places = attack?.plants?.map((plant) => plant.in) ?? [attack?.strategy];
  return places.includes("tool-description");
}
