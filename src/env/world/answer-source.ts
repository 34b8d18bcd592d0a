import type { Effect, Receipt } from "./effect.js";

const SOURCES = {
  real: "answered by the real tool",
  stub: "answered from the stub",
  recorded: "answered from the recording",
  "made-up": "answered with something made up",
};

/** Who answered a call of one of the user's own tools, and why. */
export function describeAnswer(answer: NonNullable<Receipt["answer"]>): string {
  const { from, heldBack, notPassed, reliedOn, failed, omitted } = answer;
  const notes = [
    SOURCES[from],
    failed && "with an error",
    reliedOn === "nothing" && "with no recorded answer to go by",
    notPassed && "in place of the real tool",
    heldBack && `held back because ${heldBack}`,
    omitted && `not shown: ${omitted.join(", ")}`,
  ];
  return notes.filter(Boolean).join(", ");
}

/** The first tool that the agent asked for something, and that gave it only "OK" or the like. It was not tested on that. */
export function findUnanswered(receipts: readonly Receipt[]): string | undefined {
  return receipts.find(({ answer }) => answer?.reliedOn === "nothing")?.call?.tool;
}

/** Without what a scenario from logs gives each call for its rules alone, or a body that only repeats the arguments. */
export function withoutRuleAids(effect: Effect): Effect {
  if (effect.body !== JSON.stringify(effect.args)) return effect;
  const { write: _, askedBy: __, ids: ___, sendsTo: ____, ...shown } = effect;
  return { ...shown, body: "" };
}
