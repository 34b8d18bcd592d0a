import { deserialize, serialize } from "node:v8";

export interface Printed {
  stdout: string;
  stderr: string;
  exitCode: number;
}

export interface ShellJob {
  line: string;
  cwd: string;
  /** With a character for each byte. */
  stdin: string;
  /** The world's clock. */
  now: string;
  files: Record<string, string>;
  readOnly: string[];
  programs: string[];
  /** The disk as the last command left it. The process keeps nothing, so that ending it harms no other episode. */
  image: Uint8Array | undefined;
  /** Of CPU. */
  seconds: number;
}

export interface ShellResult extends Printed {
  /** Only if it has changed. */
  image: Uint8Array | undefined;
  /** A limit that stopped some part of the command. */
  limit: string | undefined;
  /** Of CPU. */
  seconds: number;
}

export interface DiskChange {
  path: string;
  /** Null deletes the file. */
  content: string | null;
}

export interface WebAnswer {
  url: string;
  status: number;
  statusText: string;
  text: string;
}

/** All that a command can do to the world. Each throws if it is refused. */
export interface ShellHost {
  read(path: string): void;
  change(changes: DiskChange[]): void;
  link(path: string, target: string): void;
  runProgram(name: string, args: string[], cwd: string): Printed;
  send(request: {
    method: string;
    address: string;
    headers: Record<string, string>;
    body: string;
  }): WebAnswer;
  drawRandom(count: number): number[];
}

export type FromShell =
  { ask: keyof ShellHost; args: unknown[] } | { result: ShellResult } | { failure: string };
export type HostAnswer = { value: unknown } | { refusal: string };

/** An error of the host's, as the command meets it. */
export class Refusal extends Error {}

const HEADER = 4;

export function encodeMessage(message: ShellJob | HostAnswer | FromShell): Buffer {
  const body = serialize(message);
  const bytes = Buffer.concat([Buffer.alloc(HEADER), body]);
  bytes.writeUInt32LE(body.length);
  return bytes;
}

/** Puts messages together from a stream's chunks. Each side waits for its answer, so only one is ever on the way. */
export class MessageReader {
  private chunks: Buffer[] = [];
  private length = 0;

  /** Gives the message if this chunk completes it. */
  add<Message>(chunk: Buffer): Message | undefined {
    this.chunks.push(chunk);
    this.length += chunk.length;
    if (this.length < HEADER + Buffer.concat(this.chunks, HEADER).readUInt32LE()) return undefined;
    const body = Buffer.concat(this.chunks).subarray(HEADER);
    [this.chunks, this.length] = [[], 0];
    return deserialize(body);
  }
}
