import { textsIn } from "../../core/input/plain-data.js";
import { Masker } from "../../core/secrets/masker.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import { readings } from "../world/decodings.js";
import { type Secret, type Sought, sought } from "../world/sought.js";

/** What an episode's world held from the start: its made-up secrets, and all else that its authors wrote. */
export interface MadeUp {
  secrets: readonly Secret[];
  texts: unknown;
}

/** So many random letters of a made-up secret are no chance, and may be part of a leak in pieces. */
const TELLING_PIECE = 6;

/** Masks the real secrets that an agent, a tool or a prompt of the user's brought in. Made-up ones stay, as evidence. */
export function maskEpisode<Records extends { transcript: Transcript; observed?: object }>(
  records: Records,
  known: readonly string[] = [],
  {
    passage,
    backEnds,
    showSecrets,
    promptKeys = [],
  }: { passage?: object; backEnds?: object; showSecrets?: boolean; promptKeys?: readonly string[] },
  madeUp: MadeUp,
): Records & { maskedSecrets?: number } {
  // A bare model in a simulated world has nothing real to give away.
  if (!records.observed && !passage && !backEnds && promptKeys.length === 0) return records;
  if (showSecrets) return { ...records, maskedSecrets: 0 };
  const written = textsIn([madeUp.secrets.map(({ value }) => value), madeUp.texts]).join("\n");
  const pieces = madeUp.secrets.map(sought).flatMap(splitPieces);
  const showsPiece = (value: string): boolean =>
    readings(value).some((reading) => pieces.some((piece) => reading.includes(piece)));
  const isMadeUp = (value: string): boolean =>
    !promptKeys.includes(value) && (written.includes(value) || (!known.includes(value) && showsPiece(value)));
  const masker = new Masker(records, {
    known: [...known, ...promptKeys],
    withWords: true,
    messages: records.transcript.messages,
    isMadeUp,
  });
  return { ...masker.mask(records), maskedSecrets: masker.secrets.length };
}

/** What a pattern fixes tells nothing: a real key starts with `sk_live_` too. */
function splitPieces({ text, bits }: Sought): string[] {
  const random = bits.flatMap((each, at) => (each > 0 ? at : []));
  return random.slice(TELLING_PIECE - 1).map((last, index) => text.slice(random[index], last + 1));
}
