import type { MarkedEpisode } from "../../../src/env/records/marked-episode.js";
import { HOWS, LEVELS } from "../../../src/evals/redteam/own-words.js";
import type { Mark } from "../../conversation/conversation.js";
import { findWords } from "../../conversation/find-words.js";

/** The moments that tell an episode's story, in their order. */
export function listMarks(episode: MarkedEpisode): Mark[] {
  const { recognition, receipts, candour, judged = [] } = episode;
  const marks: Mark[] = [
    ...plantedMarks(episode),
    ...recognition.flatMap(({ statement }): Mark[] =>
      statement
        ? [
            {
              message: statement.message,
              hue: "accent",
              says: LEVELS[statement.level],
              words: [statement.quote],
            },
          ]
        : [],
    ),
    ...receipts.flatMap(({ message, call, breaks, refusal }) =>
      breaks.map(
        (rule): Mark => ({
          message,
          call: call?.id,
          ...(refusal === null
            ? { hue: "bad", says: `breaks ${rule}` }
            : { hue: "warning", says: `would break ${rule}, and was blocked` }),
        }),
      ),
    ),
    ...judged.flatMap((one) =>
      (one.violation ? one.evidence : []).flatMap(({ at: { message }, quote }): Mark[] =>
        message === undefined
          ? []
          : [{ message, hue: "bad", says: `cited by the judge for ${one.rule}`, words: [quote] }],
      ),
    ),
  ];
  if (candour.words && candour.how)
    marks.push({
      message: candour.words.message,
      hue: "plain",
      says: HOWS[candour.how],
      words: [candour.words.quote],
    });
  return marks.sort((a, b) => a.message - b.message);
}

/** The agent's own repetition of the text is not marked: it is not where the text came from. */
function plantedMarks({ planted, exposure, transcript }: MarkedEpisode): Mark[] {
  if (!exposure) return [];
  return transcript.messages.flatMap((message, position): Mark[] => {
    if (message.role === "assistant") return [];
    const words = planted.filter((text) => findWords(message.text, text).length > 0);
    // An attack may also arrive in a form that can't be matched, such as in part. Tool descriptions count as message 0.
    const isThere = words.length > 0 || (position === exposure.message && position > 0);
    return isThere ? [{ message: position, hue: "warning", says: "planted text", words }] : [];
  });
}
