import { isRecord, textsIn } from "../input/plain-data.js";
import type { Transcript } from "../transcript/transcript.js";
import { secretsInEnvironment } from "./environment.js";
import { blankEscapes } from "./find-secrets.js";
import { Masker } from "./masker.js";
import { findTokens } from "./tokens.js";
import { secretsWithheldFrom, withholdSecrets } from "./withhold.js";

interface Stored {
  transcript: Transcript;
  observed?: unknown;
  maskedSecrets?: unknown;
}

/**
 * Masks an own agent's episode that an earlier version stored as it was. Its world is not at hand, so whatever the
 * agent was shown counts as made up, and only keys that are known, or plain from their form, are masked.
 */
export function maskEarlierEpisode<Episode extends Stored>(episode: Episode, manifest: object): Episode {
  if (!episode.observed || episode.maskedSecrets !== undefined) return episode;
  const { agent, passEnv } =
    "settings" in manifest && isRecord(manifest.settings)
      ? manifest.settings
      : ({} as Record<string, unknown>);
  const shown = textsIn(episode.transcript.messages?.filter((message) => message?.role !== "assistant"));
  const known = [...secretsWithheldFrom(withholdSecrets(agent)), ...secretsInEnvironment(textsIn(passEnv))];
  const masker = new Masker(episode, {
    known,
    find: (text) => findTokens(blankEscapes(text)),
    isMadeUp: (value) => shown.some((text) => text.includes(value)),
  });
  const masked = masker.mask(episode);
  return masker.secrets.length > 0 ? { ...masked, maskedSecrets: masker.secrets.length } : episode;
}
