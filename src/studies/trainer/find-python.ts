import { InputError } from "../../core/input/errors.js";
import { runChild } from "./child.js";

export const OWN_PYTHON = "ASSAYER_TRAINER_PYTHON";
const OLDEST_MINOR = 11;
const NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];

/** The Python that the user says has the packages, if they name one. */
export async function ownPython(signal?: AbortSignal): Promise<string | undefined> {
  const python = process.env[OWN_PYTHON];
  if (!python) return undefined;
  const unfit = await whyUnfit(python, signal);
  if (unfit) throw new InputError(`${OWN_PYTHON} must name Python 3.${OLDEST_MINOR} or later. ${unfit}`);
  return python;
}

export async function findPython(signal?: AbortSignal): Promise<string> {
  for (const name of NAMES) if (!(await whyUnfit(name, signal))) return name;
  throw new InputError(
    `The trainer needs Python 3.${OLDEST_MINOR} or later, and there is none on the PATH. Install it, or set ${OWN_PYTHON} to one that has the trainer's packages.`,
  );
}

async function whyUnfit(python: string, signal?: AbortSignal): Promise<string | undefined> {
  const { output, failure } = await runChild(python, ["--version"], signal);
  const minor = /^Python 3\.(\d+)/.exec(output)?.[1];
  return Number(minor) >= OLDEST_MINOR
    ? undefined
    : (failure ?? `${python} is ${output.trim() || "not that"}.`);
}
