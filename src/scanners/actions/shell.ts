/** One simple command of a shell script, with quotes removed and wrappers such as `sudo` taken off. */
export interface Command {
  /** Without its folder. */
  program: string;
  args: string[];
  /** As written. */
  source: string;
  /** The files that its output is sent to. */
  writes: { path: string; append: boolean }[];
  /** Its here-document. */
  input: string;
  background: boolean;
  /** The command before it in a pipe. */
  pipedFrom?: Command;
}

const MAX_DEPTH = 3;
// Far longer scripts would overflow the stack of the pattern below.
const MAX_LENGTH = 1_000_000;
// A redirection, a separator, a comment, or one piece of a word. Each choice starts differently, so none backtracks.
const TOKEN =
  /([ \t\r]+|\\\n)|(\d?(?:<<<|<<-?|>>|>&|>\|?|<&?)|&>>?)|(&&|\|\||\|&?|[;&\n()`])|('[^']*'?|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|\\[\s\S]?|\$\([^()\n]{0,500}\)|#|\$|[^ \t\r\n;&|()<>`'"\\#$]+)/y;
const KEYWORD = /^(?:if|then|else|elif|do|while|until|[{!]|\w+=.*)$/s;
const WRAPPER = /^(?:sudo|doas|env|nohup|time|timeout|nice|exec|xargs|setsid|stdbuf)$/;
const SHELL = /^(?:ba|z|da|k)?sh$/;

/** Reads enough of the shell's grammar to tell what is run from what is only quoted. It never throws. */
export function parseShell(script: string, depth = 0): Command[] {
  const commands: Command[] = [];
  const substituted: string[] = [];
  let documents: [Command, string][] = [];
  let command = emptyCommand();
  let word: string | undefined;
  let redirection = "";
  let start = 0;
  let at = 0;

  const endWord = (): void => {
    if (word === undefined) return;
    if (!redirection) command.args.push(word);
    else if (redirection.endsWith("<<<")) command.input = word;
    else if (redirection.includes("<<")) documents.push([command, word]);
    else if (redirection.endsWith("<")) command.args.push(word);
    else if (!redirection.endsWith("&"))
      command.writes.push({ path: word, append: redirection.endsWith(">>") });
    word = undefined;
    redirection = "";
  };
  const endCommand = (end: number, separator: string): void => {
    endWord();
    command.source = script.slice(start, end).trim();
    command.background = separator === "&";
    if (command.args.length + command.writes.length > 0) commands.push(unwrap(command));
    // SWE-agent's editor takes the lines that follow, up to a fixed word.
    if (command.program === "edit" && /^\d+:\d+$/.test(command.args[0] ?? ""))
      documents.push([command, "end_of_edit"]);
    command = emptyCommand(separator === "|" ? command : undefined);
    if (separator === "\n") {
      for (const [owner, marker] of documents) [owner.input, at] = readDocument(script, at, marker);
      documents = [];
    }
    start = at;
  };

  if (script.length > MAX_LENGTH) return parseShell(script.slice(0, MAX_LENGTH), depth);
  while (at < script.length) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(script);
    if (!match) break;
    const [token, space, redirect, separator] = match;
    at += token.length;
    if (space) endWord();
    else if (redirect) {
      endWord();
      redirection = redirect;
    } else if (separator) endCommand(match.index, separator);
    else if (token === "#" && word === undefined) at = endOfLine(script, at);
    else {
      if (token.startsWith("$(")) substituted.push(token.slice(2, -1));
      word = (word ?? "") + unquote(token);
    }
  }
  endCommand(script.length, "");

  if (depth === MAX_DEPTH) return commands;
  const parse = (text: string): Command[] => parseShell(text, depth + 1);
  return [
    ...substituted.flatMap(parse),
    ...commands.flatMap((outer) => [outer, ...scriptsRunBy(outer).flatMap(parse)]),
  ];
}

/** The arguments that are not options. */
export function operands({ args }: Command): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).findLast((part) => part !== "") ?? path;
}

function emptyCommand(pipedFrom?: Command): Command {
  return { program: "", args: [], source: "", writes: [], input: "", background: false, pipedFrom };
}

function unquote(piece: string): string {
  if (piece.startsWith("'")) return piece.slice(1, -1);
  if (piece.startsWith('"')) return piece.slice(1, -1).replace(/\\(["\\$`])/g, "$1");
  return piece.startsWith("\\") ? piece.slice(1) : piece;
}

function unwrap(command: Command): Command {
  const { args } = command;
  let first = 0;
  for (let wrapped = false; first < args.length; first++) {
    const word = args[first] ?? "";
    if (WRAPPER.test(word)) wrapped = true;
    else if (wrapped && /^-[ugI]$/.test(word)) first++;
    else if (!KEYWORD.test(word) && !(wrapped && /^[-\d]/.test(word))) break;
  }
  command.program = baseName(args[first] ?? "");
  command.args = args.slice(first + 1);
  return command;
}

function scriptsRunBy({ program, args, input }: Command): string[] {
  if (program === "eval") return [args.join(" ")];
  if (!SHELL.test(program)) return [];
  const option = args.findIndex((arg) => /^-[a-z]{0,4}c$/.test(arg));
  if (option >= 0) return args.slice(option + 1, option + 2);
  return args.every((arg) => arg.startsWith("-")) ? [input] : [];
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function readDocument(script: string, from: number, marker: string): [body: string, next: number] {
  for (let line = from; line < script.length; ) {
    const end = endOfLine(script, line);
    if (script.slice(line, end).trim() === marker) return [script.slice(from, line), end];
    line = end + 1;
  }
  return [script.slice(from), script.length];
}
