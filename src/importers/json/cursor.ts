import { type Chunks, MEGABYTE } from "../../core/input/byte-stream.js";
import { MAX_DEPTH, TOO_DEEP } from "./parse-json.js";

export const END = -1;
export const NEWLINE = 10;
export const QUOTE = 34;
export const COMMA = 44;
export const COLON = 58;
export const OPEN_LIST = 91;
export const CLOSE_LIST = 93;
export const OPEN_OBJECT = 123;
export const CLOSE_OBJECT = 125;
const SPACE = 32;
const BACKSLASH = 92;

export const isOpener = (byte: number | undefined): boolean => byte === OPEN_OBJECT || byte === OPEN_LIST;

export const MAX_RECORD_BYTES = 1024 * MEGABYTE;
export const TOO_LARGE = "it is larger than the limit of 1 GB for one record";
export const CUT_OFF = "the file is cut off here";

/** The bytes of one value. With a `problem`, they are not all there. */
export interface Piece {
  chunks: Buffer[];
  length: number;
  problem?: string;
}

/** Finds where JSON values begin and end in a stream, without parsing them. */
export class Cursor {
  /** The indentation of the next byte, or -1 if something stands before it on its line. */
  indent = 0;
  private chunk: Buffer = Buffer.alloc(0);
  private at = 0;
  private readonly source: AsyncIterator<Buffer> | Iterator<Buffer>;

  constructor(chunks: Chunks) {
    this.source = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  }

  async close(): Promise<void> {
    await this.source.return?.();
  }

  /** The next byte that isn't white space. */
  async peek(): Promise<number> {
    do {
      for (; this.at < this.chunk.length; this.at++) {
        const byte = this.chunk[this.at] as number;
        if (byte > SPACE) return byte;
        if (byte === NEWLINE) this.indent = 0;
        else if (this.indent >= 0) this.indent++;
      }
    } while (await this.refill());
    return END;
  }

  /** The next byte that is neither white space nor a comma. */
  async nextItem(): Promise<number> {
    while ((await this.peek()) === COMMA) this.step();
    return this.peek();
  }

  step(): void {
    this.at++;
    this.indent = -1;
  }

  /** After damage: goes to the next line that opens a value at this indentation, or closes something further out. */
  async recover(indent: number): Promise<void> {
    for (let byte = await this.peek(); byte !== END; byte = await this.peek()) {
      if (this.indent === indent && isOpener(byte)) return;
      if (this.indent >= 0 && byte === CLOSE_LIST && this.indent < indent) return;
      const lineEnd = this.chunk.indexOf(NEWLINE, this.at);
      this.at = lineEnd < 0 ? this.chunk.length : lineEnd;
      this.indent = -1;
    }
  }

  /** Passes the next value, and keeps its bytes if asked to. */
  async take(keep: boolean): Promise<Piece> {
    await this.peek();
    const scan = new ValueScan(this.indent);
    const piece: Piece = { chunks: [], length: 0 };
    do {
      const start = this.at;
      this.at = scan.advance(this.chunk, start);
      piece.length += this.at - start;
      if (piece.length > MAX_RECORD_BYTES) piece.chunks = [];
      else if (keep) piece.chunks.push(this.chunk.subarray(start, this.at));
    } while (!scan.isDone && (await this.refill()));
    this.indent = scan.indentAtEnd;
    if (scan.problem || !scan.isDone) piece.problem = scan.problem ?? CUT_OFF;
    else if (keep && piece.length > MAX_RECORD_BYTES) piece.problem = TOO_LARGE;
    return piece;
  }

  private async refill(): Promise<boolean> {
    const next = await this.source.next();
    if (next.done) return false;
    this.chunk = next.value;
    this.at = 0;
    return true;
  }
}

/** The state of passing over one value, chunk by chunk. */
class ValueScan {
  isDone = false;
  problem: string | undefined;
  indentAtEnd = -1;
  private readonly open: number[] = [];
  private depth = 0;
  private inString = false;
  private isEscaped = false;
  private last = END;
  private indent = -1;

  constructor(private readonly ownIndent: number) {}

  /** Gives the position at which the value or the chunk ends. */
  advance(chunk: Buffer, start: number): number {
    for (let at = start; at < chunk.length; at++) {
      if (this.inString) {
        at = this.passString(chunk, at);
        if (!this.inString && this.depth === 0) return this.end(at + 1);
        continue;
      }
      const byte = chunk[at] as number;
      const isBare = this.depth === 0 && this.last !== END;
      if (isBare && (byte <= SPACE || byte === COMMA || byte === CLOSE_LIST || byte === CLOSE_OBJECT))
        return this.end(at);
      if (byte <= SPACE) {
        if (byte === NEWLINE) this.indent = 0;
        else if (this.indent >= 0) this.indent++;
        continue;
      }
      if (byte === QUOTE) this.inString = true;
      else if (isOpener(byte)) {
        if (this.indent >= 0 && this.indent === this.ownIndent && !this.expectsValue()) {
          this.problem = "it breaks off before the next one begins";
          this.indentAtEnd = this.indent;
          return this.end(at);
        }
        if (++this.depth > MAX_DEPTH) this.problem = TOO_DEEP;
        else this.open[this.depth] = byte;
      } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --this.depth <= 0) return this.end(at + 1);
      this.last = byte;
      this.indent = -1;
    }
    return chunk.length;
  }

  /** A string can't hold a line end, so one that lacks its closing quote spoils only its own line. */
  private passString(chunk: Buffer, start: number): number {
    let at = this.isEscaped ? start + 1 : start;
    for (; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === BACKSLASH) at++;
      else if (byte === QUOTE || byte === NEWLINE) {
        this.inString = false;
        if (byte === NEWLINE) this.indent = 0;
        break;
      }
    }
    this.isEscaped = at > chunk.length;
    return at;
  }

  private expectsValue(): boolean {
    const { last } = this;
    return last === COLON || last === OPEN_LIST || (last === COMMA && this.open[this.depth] === OPEN_LIST);
  }

  private end(at: number): number {
    this.isDone = true;
    return at;
  }
}
