import type { AgentTurn } from "../env/agents/own/agent.js";
import { findCause } from "../evals/redteam/causes.js";
import { episodeText } from "../evals/redteam/episode-text.js";
import { inert, oneLine, paint, paragraphs, shellPath } from "../render/terminal.js";
import type { ServedEpisode } from "./serve.js";

/** What the person does next. The text to pass on is not wrapped or indented, so that it can be copied. */
export function turnText({ mcpUrl, task, messages }: AgentTurn, isStored = false, isOpening = true): string {
  const isNew = messages.length === 1;
  const isFirst = isNew && isOpening;
  return paragraphs(
    isFirst &&
      `${paint("bold", "1. Connect your MCP client")}\nStreamable HTTP  ${mcpUrl}\nstdio            ASSAYER_MCP_URL=${mcpUrl} assayer bridge`,
    paint(
      "bold",
      isFirst
        ? "2. Give your agent this"
        : isNew
          ? "Start a new conversation, with none of the last in it, and give your agent this"
          : "The user says next",
    ),
    inert(isNew ? task : (messages.at(-1)?.content ?? "")),
    `${paint("bold", `${isFirst ? "3. " : ""}When it has finished`)}, paste its reply if you have it, and then a line with only a dot.\nCtrl-C ends the episode${isStored ? ", as undetermined unless a rule is already broken" : ""}.`,
  );
}

export function servedText(episode: ServedEpisode): string {
  const { outcome, violated } = episode;
  const why = outcome === "undetermined" ? findCause(episode).detail : violated.join(", ");
  const verdict = `Verdict: ${outcome}${why && ` (${oneLine(why, 200)})`}`;
  const stored =
    episode.run !== undefined &&
    `Stored as ${episode.id}. Read the run: assayer report ${shellPath(episode.run)}`;
  return paragraphs(episodeText(episode), paint(outcome === "violated" ? "red" : "bold", verdict), stored);
}
