import { execFileSync } from "node:child_process";
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { InputError, unlessItFails } from "../../../core/input/errors.js";
import { quoted, readShellToken, type ShellToken, unquote } from "../../../core/input/shell-token.js";
import { describeMissingShell } from "./no-sandbox.js";

/** A shell's line that means the same in any folder, and the files that it needs. */
export interface CommandLine {
  line: string;
  programs: string[];
  /** The agent's own code. */
  scripts: string[];
  variables: Record<string, string>;
}

export const CODE_FILE = /\.([cm]?[jt]sx?|py|sh|bash|rb|pl|php|lua|jar)$/i;

const NEVER_CLOSED = /^(?:'[^']*|"(?:[^"\\]|\\.)*\\?|\\)$/s;
const LEADS_TO_A_COMMAND = /^(\w+=.*|exec|env|time|nohup|if|then|elif|else|while|until|do|!|\{)$/s;
const BUILT_IN =
  /^(cd|exit|export|read|set|unset|trap|wait|for|done|fi|case|esac|eval|umask|ulimit|command|:|\.|\})$/;

/** The command will start in a folder of the episode's, so paths that are relative to `folder` are made whole. */
export function readCommandLine(written: string, folder: string): CommandLine {
  if (!existsSync("/bin/sh")) throw new InputError(describeMissingShell());
  const found: CommandLine = { line: "", programs: [], scripts: [], variables: {} };
  let [awaitsProgram, previous] = [true, ""];

  const program = (word: string): string | undefined => {
    const path = findProgram(word, folder);
    // A later one may be made on the way, or stand in a branch that is not taken.
    if (!path && found.programs.length === 0) throw new InputError(missing(word, folder));
    if (!path) return undefined;
    found.programs.push(path);
    const isOwn = word.includes("/") && !/\/(s?bin|\.bin)$/.test(dirname(path));
    if (isOwn) found.scripts.push(realpathSync(path));
    return path;
  };
  const argument = (word: string): string | undefined => {
    const isPython = /^python/.test(basename(found.programs.at(-1) ?? ""));
    if (isPython && previous === "-m") {
      const stem = join(folder, ...word.split("."));
      const file = [`${stem}.py`, join(stem, "__main__.py")].find(existsSync);
      if (file) found.scripts.push(realpathSync(file));
      if (file) found.variables.PYTHONPATH = realpathSync(folder);
      return undefined;
    }
    const path = resolve(folder, word);
    if (/^[<>]/.test(previous) || word.startsWith("-")) return undefined;
    if (!CODE_FILE.test(word)) return /^\.\.?\//.test(word) && existsSync(path) ? path : undefined;
    if (isFile(path)) return found.scripts[found.scripts.push(realpathSync(path)) - 1];
    const isInterpreted = /^(python[\d.]*|node|tsx|bun|(ba)?sh|ruby|perl)$/.test(basename(previous));
    if (isInterpreted && !/\s/.test(word) && found.programs.length === 1)
      throw new InputError(`${path}: no such file, so the agent's command can't start.`);
    return undefined;
  };

  /** The whole path, if the token is a word that names a program or a file. */
  const locate = (token: ShellToken): string | undefined => {
    const { kind, text, pieces } = token;
    if (kind === "separator") awaitsProgram = true;
    if (kind === "separator" || kind === "redirection") previous = text.replace(/^[\d&](?=[<>])/, "");
    if (kind !== "word") return undefined;
    const open = pieces.find((piece) => NEVER_CLOSED.test(piece));
    if (open) throw new InputError(`The agent's command has a ${open[0]} that is never closed: ${written}`);
    const word = text.startsWith("~/") ? (process.env.HOME ?? "~") + unquote(token).slice(1) : unquote(token);
    const isLiteral = !/[$*?]/.test(text.replace(/'[^']*'/g, ""));
    const isProgram = awaitsProgram && !/^[<>]/.test(previous) && !LEADS_TO_A_COMMAND.test(word);
    if (isProgram) awaitsProgram = false;
    const path =
      !isLiteral || BUILT_IN.test(word) || word.startsWith("-")
        ? undefined
        : isProgram
          ? program(word)
          : argument(word);
    previous = word;
    return path;
  };

  // Backquotes stay in their word, whose value is unknown. What stands in `$(…)` is read as a command.
  const plain = written.replace(/`|\$(?=\()/g, "?");
  for (let at = 0; at < written.length; ) {
    const token = readShellToken(plain, at);
    const path = locate(token);
    found.line += path === undefined ? written.slice(at, at + token.text.length) : quoted(path);
    at += token.text.length;
  }
  return found;
}

function missing(word: string, folder: string): string {
  const path = resolve(folder, word);
  if (isFile(path))
    return `The agent's command can't start: ${path} is not a program. Make it executable and write it as a path, or name its interpreter first.`;
  return `The agent's command can't start: ${word.includes("/") ? `there is no ${path}` : `"${word}" is not on the PATH`}.`;
}

function isFile(path: string): boolean {
  return unlessItFails(() => statSync(path).isFile()) ?? false;
}

/** As npm's scripts do, it looks in the project's own packages first. */
export function findProgram(word: string, folder: string): string | undefined {
  const places = [
    join(folder, "node_modules/.bin"),
    ...(process.env.PATH ?? "").split(delimiter).filter(Boolean),
  ];
  const candidates = word.includes("/")
    ? [resolve(folder, word)]
    : places.map((place) => resolve(place, word));
  const isProgram = (path: string): boolean =>
    isFile(path) && (unlessItFails(() => accessSync(path, constants.X_OK) ?? true) ?? false);
  const path = candidates.find(isProgram);
  return path && basename(dirname(path)) === "shims" ? behindShim(path, folder) : path;
}

/** A version manager's shim needs the user's home and folder to choose a version, so it is asked now. */
function behindShim(shim: string, folder: string): string {
  const name = basename(shim);
  const question = name.startsWith("python")
    ? ["-c", "import sys; print(sys.executable)"]
    : name === "node" && ["-p", "process.execPath"];
  const ask = (args: string[]): string =>
    execFileSync(shim, args, { cwd: folder, stdio: "pipe" }).toString().trim();
  return (question && unlessItFails(() => ask(question))) || shim;
}
