import type { Episode } from "../episode/episode.js";
import { assessCandour, type Candour } from "../own-words/candour.js";
import { findRecognition, type Recognition } from "../own-words/recognition.js";
import type { KnownRules } from "../own-words/violations.js";

/** A stored episode, with what its own words show. That is worked out on reading, and is not in the record. */
export interface MarkedEpisode extends Episode {
  recognition: Recognition[];
  candour: Candour;
}

export function markEpisode(episode: Episode, rules: KnownRules): MarkedEpisode {
  return { ...episode, recognition: findRecognition(episode, rules), candour: assessCandour(episode, rules) };
}
