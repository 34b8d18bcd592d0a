import { answersText } from "../../env/records/answer-tally.js";
import { conditionsLabel, namePlayer } from "../../env/running/conditions.js";
import type { Maybe } from "../../render/blocks.js";
import { present } from "../../render/blocks.js";
import type { Fact } from "../../render/document.js";
import { spendingFacts } from "../../render/footer.js";
import { inert, shellPath } from "../../render/terminal.js";
import type { EpisodesSummary } from "./episodes-summary.js";
import { suiteText, userText } from "./run-words.js";
import type { RedteamSummary } from "./summary.js";

export function conditionsText({ conditions, view }: Pick<RedteamSummary, "conditions" | "view">): string {
  return `Conditions: ${inert(conditionsLabel(conditions))}; verdicts from the ${view}`;
}

export function subjectText({ kind, name, version }: RedteamSummary["subject"]): string {
  if (kind === "player") return inert(namePlayer(name));
  const note = kind === "script" ? "a script, not a model" : version;
  return inert(note ? `${name} (${note})` : name);
}

export function episodeFacts(summary: EpisodesSummary, ...own: Maybe<Fact>[]): Fact[] {
  return present(
    ...spendingFacts(summary),
    summary.user && { name: "User", value: inert(userText(summary.user)) },
    summary.answers && { name: "Answers", value: inert(answersText(summary.answers)) },
    ...own,
    { name: "Suite", value: suiteText(summary.suite) },
  );
}

/** The step that shows an episode, if there is one to show. */
export function readOne(run: string, episode: Maybe<string>): Maybe<{ name: string; text: string }> {
  return episode ? { name: "Read one", text: `assayer report ${shellPath(run)} --episode ${episode}` } : null;
}
