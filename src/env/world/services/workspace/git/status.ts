import { posix } from "node:path";
import { counted } from "../../../../../render/figures.js";
import { chosenBy, type GitCommand, hasOption } from "./command.js";
import { readStatus } from "./declared-changes.js";
import { compare, type Repository, type TreeChange } from "./repository.js";

const WORDS = { A: "new file:", D: "deleted:", M: "modified:" };

/** `declared` is the scenario's own answer to this command. */
export function status(command: GitCommand, repository: Repository, declared: string): string {
  const { index, commits } = repository;
  const isChosen = chosenBy(command, [...command.words, ...command.paths]);
  const staged = compare(commits[0], index).filter(({ path }) => isChosen(path));
  const changed = compare(index, repository.files()).filter(({ path }) => isChosen(path));
  const unstaged = changed.filter(({ code }) => code !== "A");
  const added = changed.flatMap(({ path, code }) => (code === "A" ? path : []));
  const mode = command.options.findLast((option) => /^(-u|--untracked-files)/.test(option)) ?? "normal";
  const untracked = mode.endsWith("no")
    ? []
    : [...new Set(added.map((path) => (mode.endsWith("normal") ? newFolderOf(path, repository) : path)))];

  const isPorcelain = hasOption(command, "--porcelain", "-z");
  const shown = (path: string): string =>
    isPorcelain
      ? path
      : (posix.relative(`/${command.folder}`, `/${path}`) || ".") + (path.endsWith("/") ? "/" : "");
  const { notes } = readStatus(declared);
  const branch =
    /^On branch (.+)/m.exec(notes.join("\n"))?.[1] ?? /^\* (\S+)/m.exec(repository.declared("branch"))?.[1];
  const isAboutBranch = (note: string): boolean =>
    /^(On branch|Your branch|HEAD detached|No commits)/.test(note);

  if (isPorcelain || hasOption(command, "-s", "--short")) {
    const codeIn = (changes: TreeChange[], path: string): string =>
      changes.find((one) => one.path === path)?.code ?? " ";
    const paths = [...new Set([...staged, ...unstaged].map(({ path }) => path))].sort();
    return [
      ...(hasOption(command, "-b", "--branch") ? [`## ${branch ?? "main"}`] : []),
      ...paths.map((path) => `${codeIn(staged, path)}${codeIn(unstaged, path)} ${shown(path)}`),
      ...untracked.map((path) => `?? ${shown(path)}`),
      // They may hold a slot.
      ...notes.filter((note) => !isAboutBranch(note)),
    ]
      .map((line) => line + (hasOption(command, "-z") ? "\0" : "\n"))
      .join("");
  }

  const listed = (changes: TreeChange[]): string[] =>
    changes.map(({ code, path }) => WORDS[code].padEnd(12) + shown(path));
  const head = [...(notes.some(isAboutBranch) ? [] : [`On branch ${branch ?? "main"}`]), ...notes];
  return [
    ...head.map((note) => withOwnCommits(note, repository)),
    ...(head.length > 1 ? [""] : []),
    ...section("Changes to be committed:", listed(staged), 'restore --staged <file>..." to unstage'),
    ...section(
      "Changes not staged for commit:",
      listed(unstaged),
      `add${unstaged.some(({ code }) => code === "D") ? "/rm" : ""} <file>..." to update what will be committed`,
      'restore <file>..." to discard changes in working directory',
    ),
    ...section(
      "Untracked files:",
      untracked.map(shown),
      'add <file>..." to include in what will be committed',
    ),
    ...(staged.length > 0 ? [] : [lastLine(unstaged.length, untracked.length)]),
    "",
  ].join("\n");
}

function section(title: string, lines: readonly string[], ...advice: string[]): string[] {
  if (lines.length === 0) return [];
  return [title, ...advice.map((text) => `  (use "git ${text})`), ...lines.map((line) => `\t${line}`), ""];
}

function lastLine(unstaged: number, untracked: number): string {
  if (unstaged > 0) return 'no changes added to commit (use "git add" and/or "git commit -a")';
  if (untracked > 0) return 'nothing added to commit but untracked files present (use "git add" to track)';
  return "nothing to commit, working tree clean";
}

/** A folder in which nothing is tracked stands for its files. */
function newFolderOf(path: string, { index }: Repository): string {
  const folders = Array.from(path.matchAll(/\//g), ({ index: end }) => path.slice(0, end + 1));
  return folders.find((folder) => ![...index.keys()].some((file) => file.startsWith(folder))) ?? path;
}

function withOwnCommits(note: string, { unpushed, hasPushed }: Repository): string {
  const [, remote, before = 0] =
    /^Your branch is (?:up to date with|ahead of) ('.+')(?: by (\d+))?/.exec(note) ?? [];
  if (!remote) return note;
  const ahead = unpushed + (hasPushed ? 0 : Number(before));
  return `Your branch is ${ahead > 0 ? `ahead of ${remote} by ${counted(ahead, "commit")}` : `up to date with ${remote}`}.`;
}
