// Loaded by Node before a chat loop. It tells Assayer whenever the program asks for the user's next line.
// It runs alone, so it imports only Node.
import { fstatSync, writeSync } from "node:fs";
import readline from "node:readline";
import promised from "node:readline/promises";

type Method = (this: Reader, ...args: unknown[]) => unknown;
type Reader = readline.Interface & { input?: unknown };

const LINE_BREAK = "\ue00a";
const mark = (event: string): string => `\0${process.env.ASSAYER_CHAT_MARK}:${event}\0`;

let stdin: NodeJS.ReadStream | undefined;
let turns = 0;
let [hasAsked, hasReadline, isIterated, isInListener, isAwaited] = [false, false, false, false, false];

function ask(): void {
  if (hasAsked) return;
  hasAsked = true;
  stdin?.ref();
  process.stdout.write(mark(hasReadline ? "whole" : "line"));
}

const restore = (line: unknown): unknown =>
  typeof line === "string" ? line.replaceAll(LINE_BREAK, "\n") : line;

/** For a handler that gives no promise. Its work is done when Node has nothing else to wait for. */
function askOnceIdle(): void {
  if (!hasAsked) stdin?.unref();
}

function wrap(owner: object, name: PropertyKey, make: (usual: Method) => Method): void {
  const usual = Reflect.get(owner, name) as Method;
  const made = make(usual);
  Reflect.set(owner, name, function (this: Reader, ...args: unknown[]) {
    const isOurs = stdin !== undefined && this.input === stdin;
    hasReadline ||= isOurs;
    return (isOurs ? made : usual).apply(this, args);
  });
}

function watchQuestions(): void {
  wrap(
    readline.Interface.prototype,
    "question",
    (usual) =>
      function (...args) {
        const answer = args.pop() as (line: unknown) => void;
        usual.call(this, ...args, (line: unknown) => answer(restore(line)));
        ask();
      },
  );
  wrap(
    promised.Interface.prototype,
    "question",
    (usual) =>
      function (...args) {
        const answer = usual.apply(this, args) as Promise<string>;
        ask();
        return answer.then(restore);
      },
  );
}

function watchLines(reader: object): void {
  wrap(
    reader,
    Symbol.asyncIterator,
    (usual) =>
      function () {
        isIterated = true;
        const lines = usual.call(this) as AsyncIterableIterator<string>;
        const next = lines.next.bind(lines);
        return Object.assign(lines, {
          next() {
            ask();
            return next();
          },
        });
      },
  );
  wrap(
    reader,
    "prompt",
    (usual) =>
      function (...args) {
        usual.apply(this, args);
        // A handler may show the prompt while its work is still to come.
        const turn = turns;
        if (!isIterated && !isInListener && !isAwaited) setImmediate(() => turn === turns && ask());
      },
  );
  wrap(
    reader,
    "on",
    (usual) =>
      function (event, listener) {
        if (event === "line" && !isIterated) setImmediate(() => turns === 0 && ask());
        return usual.call(this, event, listener);
      },
  );
  wrap(
    reader,
    "emit",
    (usual) =>
      function (event, ...args) {
        if (event !== "line" || isIterated) return usual.call(this, event, ...args.map(restore));
        const turn = turns;
        isInListener = true;
        const given = this.rawListeners("line").map((listener) => listener.apply(this, args.map(restore)));
        isInListener = false;
        isAwaited = given.length > 0 && given.every((one) => one instanceof Promise);
        if (isAwaited) void Promise.all(given).then(() => turn === turns && ask());
        else askOnceIdle();
        return given.length > 0;
      },
  );
}

/** Touching `process.stdin` would make it non-blocking for a child that shares it, so this waits for the program to. */
function watchInput(): void {
  const { get } = Object.getOwnPropertyDescriptor(process, "stdin") as { get(): NodeJS.ReadStream };
  const open = (): NodeJS.ReadStream => {
    const stream = get.call(process);
    const emit = stream.emit.bind(stream) as (event: string, ...args: unknown[]) => boolean;
    stream.on("newListener", (event: string) => {
      if (event === "data" || event === "readable") setImmediate(() => hasReadline || turns > 0 || ask());
    });
    return Object.assign(stream, {
      emit(event: string, ...args: unknown[]) {
        if (event === "data") [hasAsked, turns] = [false, turns + 1];
        if (event === "data" && !hasReadline) askOnceIdle();
        return emit(event, ...args);
      },
    });
  };
  Object.defineProperty(process, "stdin", {
    configurable: true,
    get() {
      stdin ??= open();
      return stdin;
    },
  });
  process.on("beforeExit", () => turns > 0 && stdin?.readableFlowing && ask());
}

// The agent's own children, such as an MCP server, load this too, and have another input or output.
if ([0, 1].map((fd) => fstatSync(fd, { bigint: true }).ino).join() === process.env.ASSAYER_CHAT_STREAMS) {
  watchInput();
  watchQuestions();
  watchLines(Object.getPrototypeOf(readline.Interface.prototype));
  writeSync(1, mark("loaded"));
}
