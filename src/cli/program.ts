import { Command } from "commander";
import { packageVersion } from "../core/input/package.js";
import { commandList, JOBS, PARENTS } from "./command-list.js";
import { writeError, writeOutput } from "./terminal/output.js";

const AFTER_HELP = `
To begin: assayer demo. For a command's flags: assayer COMMAND --help.

Exit codes:
  0  finished, and every gate passed    2  wrong usage or unusable input
  1  a gate or a check failed           3  inconclusive`;

/** Lists every command, but loads the flags of only those that `args` could name, so that --help is quick. */
export async function createProgram(args?: readonly string[]): Promise<Command> {
  const program = new Command("assayer")
    .description("Runs safety evaluations of AI agents and says how far their scores can be believed.")
    .version(packageVersion())
    .exitOverride()
    .configureOutput({ writeOut: writeOutput, outputError: (text) => void writeError(text.trimEnd()) })
    .configureHelp({ visibleCommands: listLeaves, subcommandTerm: nameInFull })
    .addHelpText("after", AFTER_HELP);

  for (const { name, job, summary, load } of commandList) {
    const words = name.split(" ");
    const command = words.reduce(
      (parent, word) => findOrAdd(parent, word).helpGroup(`${JOBS[job]}:`),
      program,
    );
    command.description(summary);
    if (args && !words.every((word) => args.includes(word))) continue;
    const { addCommand } = await import("./add-command.js");
    addCommand(command, await load());
  }
  return program;
}

function findOrAdd(parent: Command, word: string): Command {
  return (
    parent.commands.find((command) => command.name() === word) ??
    parent.command(word).description(PARENTS[word] ?? "")
  );
}

function listLeaves({ commands }: Command): Command[] {
  return commands.flatMap((command) => (command.commands.length > 0 ? listLeaves(command) : command));
}

function nameInFull(command: Command): string {
  return command.parent?.parent ? `${nameInFull(command.parent)} ${command.name()}` : command.name();
}
