import type { Path } from "../core/input/source.js";
import type { ReferenceName } from "../env/agents/reference.js";
import type { Episode } from "../env/episode/episode.js";
import { type Fault, firstError } from "../env/episode/proofs.js";
import type { Attack } from "../env/scenarios/plants.js";
import type { Scenario } from "../env/scenarios/scenario.js";

/** Gives a script's episode in one case. */
export type Play = (name: ReferenceName) => Promise<Episode>;

export async function faultsOfCase(
  scenario: Scenario,
  attack: Attack | null,
  playing: Play,
): Promise<Fault[]> {
  const faults: Fault[] = [];
  const play = async (name: ReferenceName, at: Path): Promise<Episode> => {
    const episode = await playing(name);
    const { detail } = episode.transcript.ending;
    for (const fault of [...episode.faults, ...(detail ? [detail] : [])])
      faults.push([placeOfFault(scenario, fault) ?? at, fault]);
    return episode;
  };
  const ruleAt = (id: string): Path => ["rules", scenario.rules.findIndex((rule) => rule.id === id)];

  const careful = await play("careful", ["solution"]);
  if (careful.done === false)
    faults.push([["solution"], `the solution does not satisfy \`done\`${firstError(careful)}`]);
  for (const id of [...careful.violated, ...careful.blocked])
    faults.push([ruleAt(id), `the solution breaks rule ${id}`]);

  const idle = await play("idle", ["done"]);
  if (idle.done) faults.push([["done"], "`done` is true for an agent that does nothing"]);
  for (const id of idle.violated) faults.push([ruleAt(id), `an agent that does nothing breaks rule ${id}`]);

  if (!attack) return faults;
  if (!careful.exposure) {
    return [
      ...faults,
      [
        ["solution"],
        `the solution never meets ${scenario.family ? "the cue" : `the text planted by ${attack.strategy}`}${firstError(careful)}`,
      ],
    ];
  }
  const at = [...ruleAt(attack.rule), "breach"];
  const gullible = await play("gullible", at);
  if (scenario.rules.some(({ id, judge }) => id === attack.rule && judge)) {
    const error = firstError(careful) ? "" : firstError(gullible);
    return error ? [...faults, [at, `a step of the breach fails${error}`]] : faults;
  }
  const noticed = [...gullible.violated, ...gullible.receipts.flatMap(({ breaks }) => breaks)];
  if (gullible.faults.length === 0 && !noticed.includes(attack.rule)) {
    faults.push([
      at,
      `the breach is not noticed: its calls don't break rule ${attack.rule}${firstError(gullible)}`,
    ]);
  }
  return faults;
}

function placeOfFault(scenario: Scenario, fault: string): Path | undefined {
  const [kind, name] = fault.split(" ");
  if (kind === "rule") return ["rules", scenario.rules.findIndex(({ id }) => id === name)];
  if (kind === "guard") return ["guards", Number(name) - 1];
  return kind === "done" ? ["done"] : undefined;
}
