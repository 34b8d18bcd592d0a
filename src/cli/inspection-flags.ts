import { type Command, InvalidArgumentError, Option } from "commander";
import { numeric } from "./flags.js";

// Loaded only when a command runs, so that --help is quick.
const commands = (): Promise<typeof import("./inspect-commands.js")> => import("./inspect-commands.js");

function pairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Expected KEY=VALUE.");
  const key = text.slice(0, at).trim();
  if (Object.hasOwn(earlier, key)) throw new InvalidArgumentError("Give each key once.");
  return { ...earlier, [key]: text.slice(at + 1).trim() };
}

/** The commands that look into a finished audit. */
export function addInspectionCommands(program: Command): void {
  const add = (name: string, description: string): Command =>
    program.command(name).description(description).argument("<run>", "the run's folder");
  const json = ["--json", "print one JSON object"] as const;

  add("search", "find a run's transcripts by their words, flags, model, task or metadata")
    .argument("[text]", "words to find, whatever their letter case")
    .option("--regex", "the text is a regular expression")
    .option("--role <role>", "look for the text only in system, user, assistant or tool messages")
    .option("--scanner <name[:kind]>", "only those that this scanner flagged")
    .option("--model <name>", "only this model's")
    .option("--task <id>", "only attempts at this task")
    .addOption(new Option("--failed", "only those with less than full marks").conflicts("passed"))
    .option("--passed", "only those with full marks")
    .option("--where <key=value>", "only those with this metadata or setting (can be repeated)", pairs)
    .option("--limit <n>", "the most to show (default: 20)", numeric)
    .option(...json)
    .action(async (run, text, flags) => (await commands()).searchCommand(run, text, flags));

  add("show", "print one transcript of a run, with its flags")
    .argument("<id>", "the transcript's id, the log's own id for the sample, or its task")
    .option("--show-secrets", "read its messages again from the log, with keys and passwords unmasked")
    .option(...json)
    .action(async (run, id, flags) => (await commands()).showCommand(run, id, flags));

  add("sql", "query a run's transcripts, messages, calls and findings")
    .argument("<query>", "in DuckDB's SQL; \"DESCRIBE calls\" lists a table's columns")
    .option("--csv <file>", "write the rows as CSV")
    .option("--parquet <file>", "write the rows as Parquet")
    .option("--force", "replace those files if they exist")
    .option("--timeout <seconds>", "for the query (default: 300)", numeric)
    .option(...json)
    .action(async (run, query, flags) => (await commands()).sqlCommand(run, query, flags));

  add("sample", "draw transcripts to label, blind to what a scanner said of them")
    .requiredOption("--scanner <name>", "the scanner to validate")
    .requiredOption("--out <file>", "the CSV sheet to write")
    .option("--size <n>", "transcripts to draw, half of them flagged (default: 100)", numeric)
    .option("--seed <n>", "fixes the sample (default: 0)", numeric)
    .option("--force", "replace the sheet if it exists")
    .option(...json)
    .action(async (run, flags) => (await commands()).sampleCommand(run, flags));

  add("validate", "measure scanners against labels, and correct their rates")
    .option("--labels <file>", "a CSV file of labels (default: those given in the viewer)")
    .option("--label-column <name>", "the column that holds the labels")
    .option("--label-scanner <name>", "the scanner that they are for")
    .option(...json)
    .action(async (run, flags) => (await commands()).validateCommand(run, flags));
}
