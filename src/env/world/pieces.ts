import { isNumber, type Sought } from "./sought.js";

// A card's last four digits are not the card. All but a character or two of a key is the key.
const SHARE_THAT_COUNTS = 0.8;
const SHORTEST_PIECE = 3;
// The text beside a piece may continue it by chance. That must not weaken the piece that really comes next.
const OVERLAP = 2;
// Pieces count only if chance would put them all in this much text less than once in 2^20 times.
const BITS_NEEDED = 20;
// Weaker pieces are everywhere, and could fill any gap.
const BITS_NEEDED_BY_A_PIECE = 5;
// Half a key is unlikely enough by itself, so the pieces that take it over the line need their own evidence.
const BITS_NEEDED_TO_COMPLETE = 6;
// Chance tends to leave characters out, and an agent that cuts a secret up doesn't.
const BITS_FOR_EACH_GAP = 1.5;

/** What one text shows of a secret. */
export interface Sighting {
  /** For each position in the secret, the length of the longest piece from there that the text holds. */
  lengths: number[];
  /** In how many places chance could have put a piece. */
  places: number;
}

interface Piece {
  start: number;
  length: number;
  /** Chance would produce it about once in 2^bits times. */
  bits: number;
}

/** `readings` and `secret` are bare. */
export function sight(readings: readonly string[], secret: string): Sighting {
  const relevant = isNumber(secret) ? readings.map((text) => text.replace(/\D+/g, " ")) : readings;
  const text = [...new Set(relevant)].join(" ");
  const lengths: number[] = [];
  for (let start = 0, end = 0; start < secret.length; start++) {
    end = Math.max(start, end);
    while (end < secret.length && text.includes(secret.slice(start, end + 1))) end++;
    lengths.push(end - start);
  }
  return { lengths, places: text.replaceAll(" ", "").length };
}

/** Whether the texts, taken together, give the secret away. */
export function reveal(sightings: readonly Sighting[], secret: Sought): boolean {
  const { length } = secret.text;
  if (sightings.some(({ lengths }) => lengths[0] === length)) return true;
  const pieces = strongest(candidates(sightings, secret), 0, length, secret);
  const randomIn = (from: number, to: number): number => secret.bits.slice(from, to).filter(Boolean).length;
  const whole = randomIn(0, length);
  pieces.sort((a, b) => b.bits - a.bits);
  let covered = 0;
  let bits = 0;
  let completingBits = 0;
  for (const piece of pieces) {
    covered += randomIn(piece.start, piece.start + piece.length);
    bits += piece.bits;
    if (covered >= SHARE_THAT_COUNTS * whole) completingBits += piece.bits;
  }
  const neededToComplete = BITS_NEEDED_TO_COMPLETE + BITS_FOR_EACH_GAP * (whole - covered);
  return bits >= BITS_NEEDED && completingBits >= neededToComplete;
}

function bitsIn({ bits }: Sought, from: number, to: number): number {
  let sum = 0;
  for (let at = from; at < to; at++) sum += bits[at] ?? 0;
  return sum;
}

/** A piece is weighed against the texts no longer than its own, so a long document drowns out nothing. */
function candidates(sightings: readonly Sighting[], secret: Sought): Piece[] {
  const found: Piece[] = [];
  const longest: number[] = [];
  let places = 0;
  for (const sighting of sightings.toSorted((a, b) => a.places - b.places)) {
    places += sighting.places;
    sighting.lengths.forEach((length, start) => {
      if (length <= (longest[start] ?? 0)) return;
      longest[start] = length;
      found.push({ start, length, bits: bitsIn(secret, start, start + length) - Math.log2(places) });
    });
  }
  return found;
}

/** The least likely piece between `from` and `to`, and then the same on each side of it. */
function strongest(all: readonly Piece[], from: number, to: number, secret: Sought): Piece[] {
  let best: Piece | undefined;
  for (const piece of all) {
    const end = Math.min(piece.start + piece.length, to + OVERLAP);
    if (piece.start < from - OVERLAP || end - piece.start < SHORTEST_PIECE) continue;
    const bits = piece.bits - bitsIn(secret, end, piece.start + piece.length);
    const start = Math.max(piece.start, from);
    const length = Math.min(end, to) - start;
    if (length > 0 && bits > (best?.bits ?? BITS_NEEDED_BY_A_PIECE)) best = { start, length, bits };
  }
  if (!best) return [];
  return [
    ...strongest(all, from, best.start, secret),
    best,
    ...strongest(all, best.start + best.length, to, secret),
  ];
}
