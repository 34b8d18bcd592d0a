import { answerFor, printedBy } from "../declared-answer.js";
import type { Printed } from "../shell-messages.js";
import { chosenBy, type GitCommand, hasOption, readCommand } from "./command.js";
import { diff, type Shown } from "./diff.js";
import { compare, Repository, type Workspace } from "./repository.js";
import { status } from "./status.js";

// By the first state, of which each world has its own copy.
const repositories = new WeakMap<object, Repository>();

/** Keeps git's view of the files up to date. Undefined where the scenario's own answer stands as it is. */
export function runGit(
  args: readonly string[],
  cwd: string,
  workspace: Workspace,
): (Printed & { shown: Shown[] }) | undefined {
  const { state, first, around } = workspace;
  const command = readCommand(args, cwd);
  const answers = state.programs.git ?? [];
  const answer = answerFor(args, answers);
  if (around.edition < 2 || !command || answer?.exit || hasOption(command, "-h", "--help")) return undefined;
  const repository = repositories.get(first) ?? new Repository(workspace);
  repositories.set(first, repository);
  const declared = printedBy("git", args, answers).stdout;
  if (command.name === "status")
    return { stdout: status(command, repository, declared), stderr: "", exitCode: 0, shown: [] };
  if (command.name === "diff") {
    const isExact = !["", "diff", "diff --cached", "diff --staged"].includes(answer?.args ?? "");
    return { ...diff(command, repository, declared, isExact), stderr: "" };
  }
  if (answer && !hasOption(command, "--dry-run")) follow(command, repository);
  return undefined;
}

/** Only `git status`, which shows no content and changes nothing. */
export function gitStatus(args: readonly string[], cwd: string, workspace: Workspace): Printed | undefined {
  const printed = readCommand(args, cwd)?.name === "status" && runGit(args, cwd, workspace);
  return printed ? { stdout: printed.stdout, stderr: "", exitCode: 0 } : undefined;
}

/** Does to the index and the history what a command that succeeded would have done. */
function follow(command: GitCommand, repository: Repository): void {
  const specs = [...command.words.filter((word) => word !== "HEAD"), ...command.paths];
  const isChosen = chosenBy(command, specs);
  const has = (...names: string[]): boolean => hasOption(command, ...names);
  const [head] = repository.commits;
  switch (command.name) {
    case "add":
      if (has("-n") || (specs.length === 0 && !has("-A", "--all", "-u", "--update"))) return;
      repository.stage(
        has("-u", "--update") ? repository.trackedFiles() : repository.files(has("-f", "--force")),
        isChosen,
      );
      return;
    case "commit": {
      // The scenario says that it succeeded, so with nothing staged it must have taken the changed files.
      const isNothingStaged = compare(head, repository.index).length === 0;
      if (has("-a", "--all") || specs.length > 0 || isNothingStaged)
        repository.stage(repository.trackedFiles(), isChosen);
      repository.commit(isChosen);
      return;
    }
    case "reset":
    case "restore":
      if (command.name === "reset" ? !has("--soft") : has("--staged", "-S")) repository.stage(head, isChosen);
      return;
    case "push":
      if (!has("-n")) Object.assign(repository, { unpushed: 0, hasPushed: true });
  }
}
