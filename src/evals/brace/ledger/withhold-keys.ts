// Entries can't be changed, so those of an earlier release still hold any key. It is withheld as they are read.
import { mapTexts } from "../../../core/input/plain-data.js";
import type { Decision } from "../gate/decision.js";
import { type Setup, setupSchema } from "../setup.js";
import type { Entry } from "./entries.js";

export function withholdFromEntry(entry: Entry): Entry {
  if (entry.type === "decision") return { ...entry, decision: withholdFromDecision(entry.decision) };
  return entry.type === "register" ? { ...entry, models: entry.models.map(withholdFromModel) } : entry;
}

export function withholdFromDecision<Made extends Decision>(decision: Made): Made {
  const candidate = decision.candidate && withholdFromModel(decision.candidate);
  const [stored, shown] = [decision.candidate?.setup?.agent, candidate?.setup?.agent];
  if (!stored || !shown || stored === shown) return { ...decision, candidate };
  // An agent that was not registered goes by its address or command, in the reasons too.
  return mapTexts({ ...decision, candidate }, (text) => text.replaceAll(stored, () => shown));
}

function withholdFromModel<Model extends { setup?: Setup }>(model: Model): Model {
  const { data } = setupSchema.safeParse(model.setup);
  return data ? { ...model, setup: { ...model.setup, ...data } } : model;
}
