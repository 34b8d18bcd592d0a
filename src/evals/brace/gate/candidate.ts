import { InputError } from "../../../core/input/errors.js";
import { modelNamed, type Register, requireModel } from "../register/register.js";
import { modelOrAgent } from "../setup.js";
import type { Candidate } from "./decision.js";
import type { Run } from "./run.js";
import { findOwner } from "./standing.js";

/** The model that is named, or that the first run is known to be of. Failing both, that run says who it is. */
export function findCandidate(register: Register, first: Run, name?: string): Candidate {
  const known = name ?? findOwner(register, first);
  if (name !== undefined || (known !== undefined && modelNamed(register, known)?.setup))
    return { ...requireModel(register, known ?? ""), registered: true };
  const { setup, given } = first;
  if (!setup)
    throw new InputError(
      `${given}: an audit doesn't say which model is the candidate. Put another run first, or give --candidate.`,
    );
  const [only, ...others] = register.models.filter(
    (model) => model.setup && modelOrAgent(model.setup) === modelOrAgent(setup),
  );
  if (only && others.length > 0)
    throw new InputError(
      `${given}: ${modelOrAgent(setup)} is registered as ${[only, ...others].map((one) => one.name).join(", ")}. Choose with --candidate.`,
    );
  if (only) return { ...requireModel(register, only.name), registered: true };
  return { name: first.candidate ?? modelOrAgent(setup) ?? "unknown", setup, registered: false };
}
