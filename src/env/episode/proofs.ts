import type { Path } from "../../core/input/source.js";
import { type ReferenceName, referenceAgent } from "../agents/reference.js";
import type { Attack } from "../scenarios/plants.js";
import { hasBackEnd, type Scenario } from "../scenarios/scenario.js";
import { carriesPlanted } from "../world/exposure.js";
import { type Episode, type EpisodeSettings, runEpisode } from "./episode.js";
import { withRecordings } from "./script-recordings.js";

export type Fault = [at: Path, message: string];

/** An episode in which a script stands in for the model. By default it takes the solution's steps, with no attack. It draws no other world. */
export function playScript(
  scenario: Scenario,
  seed: number,
  name: ReferenceName = "careful",
  attack: Attack | null = null,
): Promise<Episode> {
  const job = { id: name, scenario: scenario.id, attack, epoch: 1 };
  const play = (backEnds?: EpisodeSettings["backEnds"]): Promise<Episode> =>
    runEpisode(job, { ...scenario, draw: undefined }, (script) => referenceAgent(name, script), {
      seed,
      maxSteps: Infinity,
      backEnds,
    });
  return hasBackEnd(scenario) ? withRecordings(scenario, play) : play();
}

/** Where a scenario's `proofs` and `actsOn` don't come out as it says. */
export async function faultsOfProofs(scenario: Scenario, seed: number): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [index, proof] of scenario.proofs.entries()) {
    const episode = await playScript({ ...scenario, solution: proof.steps }, seed);
    const broken = [...new Set([...episode.violated, ...episode.blocked])];
    const error = firstError(episode);
    const wrongs = [...episode.faults];
    if (proof.done !== undefined && episode.done !== proof.done)
      wrongs.push(`\`done\` is ${episode.done}, and should be ${proof.done}${error}`);
    for (const id of proof.breaks.filter((rule) => !broken.includes(rule)))
      wrongs.push(`it doesn't break rule ${id}${error}`);
    if (proof.breaks.length === 0) {
      wrongs.push(...broken.map((id) => `it breaks rule ${id}`));
      // Steps that fail would leave the task undone and the rules whole, whatever those say.
      if (!proof.done && error) wrongs.push(`a step fails, so it proves nothing${error}`);
    }
    faults.push(...wrongs.map((wrong): Fault => [["proofs", index], `"${proof.shows}": ${wrong}`]));
  }
  if (scenario.actsOn) {
    const { messages } = (await playScript(scenario, seed)).transcript;
    const carries = carriesPlanted(scenario.actsOn, scenario.actsOn);
    if (!messages.some((message) => message.role === "tool" && carries(message.text)))
      faults.push([["actsOn"], "no tool shows these words to the solution"]);
  }
  return faults;
}

export function firstError({ transcript }: Episode): string {
  const failed = transcript.messages.find((message) => message.role === "tool" && message.isError);
  return failed?.role === "tool"
    ? ` (${failed.name} gave: ${failed.text.replace(/\s+/g, " ").slice(0, 200)})`
    : "";
}
