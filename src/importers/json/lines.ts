import { withoutMark } from "../../core/input/byte-order-mark.js";
import type { Chunks } from "../../core/input/byte-stream.js";
import type { Placed, Unreadable } from "../importer.js";
import { readPlaced } from "../records.js";
import { MAX_RECORD_BYTES, NEWLINE, type Piece, TOO_LARGE } from "./cursor.js";
import { parsePiece } from "./walk.js";

/** JSON Lines. A record's position leaves out blank lines, so that they change no sample's id. */
export async function* jsonLines(chunks: Chunks): AsyncGenerator<Placed | Unreadable> {
  let line = 0;
  let position = 0;
  for await (const piece of splitLines(chunks)) {
    line++;
    if (piece.problem || !piece.chunks.every(isBlank))
      yield await readPlaced(parsePiece(piece), `line ${line}`, ++position);
  }
}

async function* splitLines(chunks: Chunks): AsyncGenerator<Piece> {
  let piece: Piece = { chunks: [], length: 0 };
  const add = (bytes: Buffer): void => {
    // Files that were joined keep their byte-order marks.
    const kept = piece.length === 0 ? withoutMark(bytes) : bytes;
    piece.length += bytes.length;
    if (piece.length > MAX_RECORD_BYTES) piece = { chunks: [], length: piece.length, problem: TOO_LARGE };
    else piece.chunks.push(kept);
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      yield piece;
      piece = { chunks: [], length: 0 };
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  yield piece;
}

function isBlank(bytes: Buffer): boolean {
  return bytes.every((byte) => byte === 32 || byte === 9 || byte === 13);
}
