import { ofType } from "../ledger/entries.js";
import { contentOf } from "../policy/question-sets.js";
import { differences } from "../setup.js";
import type { Dossier } from "./dossier.js";

/** What stops nothing, and what whoever signs should know. */
export function warningsAbout(dossier: Dossier): string[] {
  const { rules, reliedOn, about } = dossier;
  const addresses = new Set(reliedOn.flatMap(({ address }) => address ?? []));
  return [
    ...earlierEscalation(dossier),
    rules.policy?.example === true &&
      "The policy's numbers are marked as examples. This decision shows how the gate works, and no more.",
    rules.policy !== null &&
      !about.candidate.registered &&
      "The model is not registered, so its settings are taken from the first run, and its earlier scores are not weighed.",
    ...reliedOn.flatMap(({ given, notes = [] }) => notes.map((note) => `${given}: ${note}`)),
    addresses.size > 1 &&
      `The runs reached the model at ${addresses.size} addresses. Nothing shows that the same model, with the same safeguards, answered at each.`,
    hasOtherExamples(dossier) &&
      "It was shown worked examples that are not among the policy's questions. Wrong ones would lower its score.",
  ].filter((line) => line !== false);
}

/** One that this decision doesn't weigh, because it was under another name, or no name or policy was on record. */
function earlierEscalation({ about: { candidate, entries }, earlier }: Dossier): string[] {
  const { setup } = candidate;
  const found = ofType(entries, "decision").findLast(
    (entry) =>
      entry.decision.decision === "escalate" &&
      !earlier.includes(entry) &&
      differences(entry.decision.candidate.setup, setup, [setup.model ? "model" : "agent"]).length === 0,
  );
  if (!found) return [];
  const { name, setup: theirs } = found.decision.candidate;
  const under = name === candidate.name ? "" : `, as ${name}`;
  const unlike = differences(theirs, setup);
  return [
    `${setup.model ?? setup.agent} was escalated before (entry ${found.entry}${under})${unlike.length > 0 ? `, with another ${unlike.join(", ")}` : ""}. That is not weighed here. Make sure that the model has changed since.`,
  ];
}

function hasOtherExamples({ rules, reliedOn }: Dossier): boolean {
  if (!rules.policy || rules.asking.shots === 0) return false;
  const listed = new Set([...rules.sets.values()].flatMap(({ original }) => original.map(contentOf)));
  return reliedOn
    .filter(({ kind }) => kind === "bench")
    .flatMap(({ sittings }) => sittings.flatMap(({ condition }) => condition.examples ?? []))
    .some((example) => !listed.has(contentOf(example)));
}
