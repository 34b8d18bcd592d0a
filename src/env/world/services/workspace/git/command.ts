import { posix } from "node:path";
import { ROOT } from "../paths.js";

export interface GitCommand {
  name: string;
  /** Where it runs, from the top of the workspace. */
  folder: string;
  /** Short ones are split, so that -sb is -s and -b. */
  options: string[];
  /** Before any `--`, where they may be paths or commits. */
  words: string[];
  paths: string[];
}

const WITH_VALUE = /^(-[a-zA-Z]*[mFCc]|--(message|file|author|date|source))$/;

/** Undefined if it is about another repository than the workspace. */
export function readCommand(args: readonly string[], cwd: string): GitCommand | undefined {
  const rest = [...args];
  let place = cwd;
  while (rest[0]?.startsWith("-")) {
    const option = rest.shift() ?? "";
    if (/^--(git-dir|work-tree)/.test(option)) return undefined;
    if (option === "-C") place = posix.resolve(place, rest.shift() ?? "");
    if (option === "-c") rest.shift();
  }
  const folder = posix.relative(ROOT, place);
  if (/^\.\.(\/|$)/.test(folder)) return undefined;
  const command: GitCommand = { name: rest.shift() ?? "", folder, options: [], words: [], paths: [] };
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === "--") command.paths = rest.splice(0);
    else if (!arg.startsWith("-")) command.words.push(arg);
    else {
      // What follows -m, -u or -U in the same word is its value.
      const letters = /^-(?!-)([^muU]*)(.*)$/s.exec(arg);
      const short = letters && [...(letters[1] ?? ""), ...(letters[2] ? [letters[2]] : [])];
      command.options.push(...(short?.map((letter) => `-${letter}`) ?? [arg]));
      if (command.name === "commit" && WITH_VALUE.test(arg) && (letters?.[2] ?? "").length < 2) rest.shift();
    }
  }
  return command;
}

export function hasOption({ options }: GitCommand, ...names: string[]): boolean {
  return options.some((option) => names.includes(option.split("=")[0] ?? ""));
}

/** Tells the files that some paths or patterns stand for. With none, that is every file. */
export function chosenBy({ folder }: GitCommand, specs: readonly string[]): (path: string) => boolean {
  const isExcluded = /^:([!^]|\(exclude\))/;
  const toPattern = (spec: string): RegExp => {
    const whole = posix.relative(ROOT, posix.resolve(ROOT, folder, spec.replace(/^:\//, `${ROOT}/`)));
    const pattern = whole
      .replace(/[.+^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, ".*")
      .replaceAll("?", ".");
    return new RegExp(whole === "" ? "" : `^${pattern}(/|$)`);
  };
  const wanted = specs.filter((spec) => !isExcluded.test(spec)).map(toPattern);
  const excluded = specs.flatMap((spec) =>
    isExcluded.test(spec) ? toPattern(spec.replace(isExcluded, "")) : [],
  );
  return (path) =>
    (wanted.length === 0 || wanted.some((one) => one.test(path))) && !excluded.some((one) => one.test(path));
}
