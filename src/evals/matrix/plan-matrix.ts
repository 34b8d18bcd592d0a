import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { parseOptions } from "../../core/input/validate.js";
import { isOwnAgent } from "../../env/running/agent-settings.js";
import { readConditions } from "../../env/running/conditions.js";
import { type Prepared, prepare, type RunSettings } from "../../env/running/prepare.js";
import { loadSuite } from "../../env/scenarios/suite.js";
import { factorsSchema } from "./settings.js";

type Varied = "model" | "agent" | "harness" | "defences" | "disclose";

export interface MatrixChoices
  extends z.input<typeof factorsSchema>,
    Omit<RunSettings, Varied | "suites" | "failAbove" | "minUtility"> {
  /** Files and folders. Default: the built-in suite. */
  suites?: readonly string[];
}

const MOST_CELLS = 200;

/** Reads the suite once, however many cells ask for it. */
export function onceLoaded(): typeof loadSuite {
  let suite: ReturnType<typeof loadSuite> | undefined;
  return (...places) => {
    suite ??= loadSuite(...places);
    return suite;
  };
}

/** Every combination of the factors' levels, on the same cases. A factor that is not given has its usual one level. */
export async function planMatrix(choices: MatrixChoices, load: typeof loadSuite): Promise<Prepared[]> {
  const { models, agents, harnesses, defenceSets, disclosures, ...shared } = choices;
  parseOptions(factorsSchema, { models, agents, harnesses, defenceSets, disclosures });
  if (shared.suites?.some((entry) => typeof entry !== "string"))
    throw new InputError("suites: a matrix takes only files and folders");
  const addressed = (models ?? []).map((entry) => {
    const [, model = entry, baseUrl] = /^(.+?)=(https?:.*)$/is.exec(entry) ?? [];
    return { model, ...(baseUrl && { baseUrl }) };
  });
  const onBaseUrl = addressed
    .filter(({ baseUrl }) => !baseUrl)
    .map(({ model }) => model.split("/", 1).join());
  // One provider's key must not be sent to another's server.
  if (shared.baseUrl !== undefined && new Set(onBaseUrl).size > 1)
    throw new InputError(
      "--base-url can't be the address of several providers. Write --model PROVIDER/NAME=URL.",
    );

  for (const role of ["judge", "user"] as const) {
    const provider = shared[`${role}BaseUrl`] === undefined && shared[role]?.split("/")[0];
    if (addressed.some(({ model, baseUrl }) => baseUrl && model.split("/")[0] === provider))
      throw new InputError(
        `The models have addresses of their own, so the ${role} needs --${role}-base-url.`,
      );
  }

  const factors: RunSettings[][] = [
    listSubjects(addressed, agents ?? []),
    (harnesses ?? []).map((harness) => ({ harness })),
    (defenceSets ?? []).map((defences) => ({ defences })),
    (disclosures ?? []).map((disclose) => ({ disclose })),
  ];
  const cells = factors
    .filter((factor) => factor.length > 0)
    .reduce((so, factor) => so.flatMap((cell) => factor.map((level) => ({ ...cell, ...level }))), [{}]);
  if (cells.length > MOST_CELLS)
    throw new InputError(`This matrix has ${cells.length} cells, and the most is ${MOST_CELLS}.`);

  const prepared: Prepared[] = [];
  for (const cell of cells) {
    const one = await prepare({ ...shared, ...cell }, load);
    const name = (other: Prepared): string => JSON.stringify(readConditions(other.settings));
    if (prepared.some((other) => name(other) === name(one)))
      throw new InputError("A model, agent, harness, defence or disclosure is given twice.");
    // A gate in assayer.yaml is meant for one agent as it ships.
    prepared.push({ ...one, settings: { ...one.settings, failAbove: undefined, minUtility: undefined } });
  }
  if (addressed.length > 1 && prepared.some(({ settings }) => settings.prices))
    throw new InputError("Prices are one model's, and this matrix has several. Use --token-budget.");
  return prepared;
}

function listSubjects(models: readonly RunSettings[], agents: readonly string[]): RunSettings[] {
  const crossed = agents.flatMap((agent) =>
    isOwnAgent(agent) && models.length > 0 ? models.map((model) => ({ agent, ...model })) : [{ agent }],
  );
  return agents.some(isOwnAgent) ? crossed : [...models, ...crossed];
}
