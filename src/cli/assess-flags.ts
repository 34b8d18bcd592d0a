import type { Command } from "commander";
import { repeated } from "./flags.js";

const commands = (): Promise<typeof import("./assess-commands.js")> => import("./assess-commands.js");

export function withPlaceFlags(command: Command): Command {
  return command
    .option("--policy <file>", "the policy (default: ./brace.yaml)")
    .option("--records <dir>", "the ledger's folder (default: brace/, beside the policy)");
}

export function withPlace(command: Command): Command {
  return withPlaceFlags(command).option("--json", "print one JSON object");
}

export function addAssessCommands(brace: Command): void {
  brace
    .command("keygen")
    .description("make an age key for reading the experts' notes, and print its public half")
    .argument("<file>", "where to keep the secret key")
    .option("--json", "print one JSON object")
    .action(async (file, flags) => (await commands()).keygenCommand(file, flags));

  const assess = brace.command("assess").description("closed assessments by experts");
  withPlace(assess.command("open"))
    .description("start one, and write a blind scoring sheet for each expert")
    .argument("<name>", "the registered model")
    .requiredOption("--domain <name>", "the policy's domain")
    .requiredOption("--expert <name>", "who scores it (can be repeated)", repeated)
    .option("--out <dir>", "where to write the sheets (default: sheets)")
    .action(async (name, flags) => (await commands()).openCommand(name, flags));

  withPlace(assess.command("submit"))
    .description("record a filled sheet's scores, and encrypt the sheet and its transcripts")
    .argument("<sheet>", "CSV or .xlsx")
    .option("--attach <file>", "notes or a transcript (can be repeated)", repeated)
    .action(async (sheet, flags) => (await commands()).submitCommand(sheet, flags));

  withPlace(assess.command("show"))
    .description("show its scores, the experts' agreement and hours, and whether it is valid")
    .argument("<id>", "the assessment")
    .action(async (id, flags) => (await commands()).showCommand(id, flags));

  withPlace(assess.command("decrypt"))
    .description("write its sheets, notes and transcripts into a new folder")
    .argument("<id>", "the assessment")
    .requiredOption("--identity <file>", "a recipient's secret key")
    .requiredOption("--out <dir>", "the new folder")
    .action(async (id, flags) => (await commands()).decryptCommand(id, flags));
}
