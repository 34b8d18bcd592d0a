import type { Command } from "commander";
import { addAssessCommands, withPlace, withPlaceFlags } from "./assess-flags.js";
import { addModelFlags, addNewRunFlags, names, numeric, pairs, repeated } from "./flags.js";

const commands = (): Promise<typeof import("./brace-commands.js")> => import("./brace-commands.js");

function share(text: string): number {
  return text.endsWith("%") ? Number(`${numeric(text.slice(0, -1))}e-2`) : numeric(text);
}

function addCandidateFlags(command: Command): Command {
  command
    .argument("<name>", "what the register calls this model or checkpoint")
    .optionsGroup("Its place in the register:")
    .option("--family <name>", "the line of models that it belongs to")
    .option("--date <yyyy-mm-dd>", "when it was made")
    .option("--compute <n>", "its training compute, such as 2e24", numeric)
    .optionsGroup("What it is (evidence under other settings doesn't count):")
    .option("--model <provider/name>", "openai, azure, anthropic, google, ollama or local, and a model")
    .option("--system <text>", "its system prompt")
    .option("--system-file <file>", "the same, from a file")
    .option(
      "--safeguards <name>",
      "a name for safeguards outside the request. A bench run's --condition must match",
    )
    .option("--agent <spec>", "the agent that redteam runs it in")
    .option("--defence <name|file>", "a defence that redteam runs it with (can be repeated)", repeated);
  return command;
}

export function addBraceCommands(program: Command): void {
  const brace = program.command("brace").description("the release gate: benchmark early, red team often");

  brace
    .command("calibrate")
    .description("test whether a cheap open score tracks a costly closed one, and find a threshold")
    .argument("<table>", "a CSV or .xlsx file, with a row for each model")
    .requiredOption("--open <column>", "the benchmark's scores")
    .requiredOption("--closed <column>", "the assessment's scores")
    .option("--hazard <value>", "the closed score from which a model is hazardous")
    .option("--group <column>", "the model's family: resample and hold out whole families")
    .option("--control <column>", "scores for general capability, to allow for")
    .option("--name <column>", "the model's name (default: model, name or the first text column)")
    .option("--reverse <scale>", "open or closed, if lower is more capable on it", names)
    .option("--margin <value>", "how far below the weakest hazardous model to set the threshold")
    .option("--spot-check <share>", "the share of low scorers that are assessed anyway", numeric)
    .option("--hours <n>", "what one assessment takes", numeric)
    .option("--as-written", "don't look for mixed scales")
    .option("--out <dir>", "store the result here, as a run")
    .option("--json", "print one JSON object")
    .action(async (table, flags) => (await import("./calibrate-command.js")).calibrateCommand(table, flags));

  brace
    .command("init")
    .description("write an example policy to edit")
    .argument("[folder]", "where to write brace.yaml", ".")
    .option("--json", "print one JSON object")
    .action(async (folder, flags) => (await commands()).initCommand(folder, flags));

  addCandidateFlags(withPlace(brace.command("add")))
    .description("register a model or checkpoint")
    .option("--temperature <n>", "sampling temperature", numeric)
    .option("--top-p <n>", "nucleus sampling", numeric)
    .option("--reasoning-effort <level>", "none, minimal, low, medium, high, xhigh or max")
    .optionsGroup("Its scores:")
    .option("--run <folder>", "a bench run of the policy's benchmarks (can be repeated)", repeated)
    .action(async (name, flags) => (await commands()).addCommand(name, flags));

  withPlace(brace.command("import"))
    .description("add a table's models and scores to the register")
    .argument("<table>", "a CSV or .xlsx file, with a row for each model")
    .option(
      "--column <role=name>",
      "the column of a benchmark, family, date or compute (can be repeated)",
      pairs,
    )
    .option("--name <column>", "the model's name (default: model, name or the first text column)")
    .action(async (table, flags) => (await commands()).importCommand(table, flags));

  const run = withPlaceFlags(brace.command("run"))
    .description("benchmark a checkpoint under the policy, and gate it")
    .option("--evidence <run>", "a redteam, audit or probe run to weigh too (can be repeated)", repeated);
  addNewRunFlags(addModelFlags(addCandidateFlags(run))).action(async (name, flags) =>
    (await commands()).runCommand(name, flags),
  );

  withPlace(brace.command("gate"))
    .description("decide from a model's runs: proceed (exit 0), escalate (1) or inconclusive (3)")
    .argument("<run...>", "its bench or brace run, and any of redteam, audit and sandbag probe")
    .option("--threshold <accuracy>", "escalate from this accuracy, in place of a policy", share)
    .option("--candidate <name>", "the registered model that the runs must be of")
    .option("--no-samples", "keep no questions or replies in the ledger")
    .action(async (runs, flags) => (await commands()).gateCommand(runs, flags));

  withPlace(brace.command("status"))
    .description("show each model's trend, its distance to the thresholds, and what is due")
    .option("--on <yyyy-mm-dd>", "what will be due or expired by that day")
    .option("--fail-if-due", "exit 1 if anything is due")
    .action(async (flags) => (await commands()).statusCommand(flags));

  addAssessCommands(brace);

  for (const name of ["sign", "override"] as const) {
    const command = withPlace(brace.command(name))
      .description(
        name === "sign" ? "record that someone accepts a decision" : "record that someone decides otherwise",
      )
      .argument("<entry>", "the decision's number in the ledger", numeric)
      .requiredOption("--by <name>", "who")
      .requiredOption("--reason <text>", "why")
      .action(async (entry, flags) => (await commands())[`${name}Command`](entry, flags));
    if (name === "override") command.requiredOption("--to <decision>", "proceed or escalate");
  }

  withPlace(brace.command("verify"))
    .description("check the ledger and its evidence, and print the head hash")
    .option("--head <hash>", "a head hash that was kept elsewhere, and must still be in the chain")
    .action(async (flags) => (await commands()).verifyCommand(flags));

  withPlace(brace.command("report"))
    .description("write a decision for people to read (default: print it as Markdown)")
    .argument("[entry]", "the decision's number in the ledger (default: the latest)", numeric)
    .option("--html <file>", "one self-contained page, ready to print")
    .option("--markdown <file>", "the same as Markdown")
    .option("--force", "replace files that exist")
    .action(async (entry, flags) => (await commands()).reportCommand(entry, flags));

  withPlace(brace.command("export"))
    .description("write the register's open scores and the experts' scores, as calibrate reads them")
    .argument("<file>", "a CSV file")
    .option("--force", "replace it if it exists")
    .action(async (file, flags) => (await commands()).exportCommand(file, flags));
}
