import { z } from "zod";
import { defineCommand } from "../../../engine/command.js";
import {
  addSettings,
  candidateArgument,
  importSettings,
  placeSchema,
  statusSettings,
} from "../../../evals/brace/settings.js";
import { counted, shellPath } from "../../../render/terminal.js";

const NEXT =
  "Its numbers are examples, and its questions are harmless stand-ins. To try it:\n  assayer brace run my-model --model PROVIDER/NAME";

export const commands = {
  "brace init": defineCommand({
    arguments: { folder: ["[folder]", "Where to write brace.yaml. Default: here."] },
    async run({ folder = "." }, terminal) {
      const { init } = await import("../../../evals/brace/policy/init.js");
      terminal.print(await init(folder), ({ policy }) => `Wrote ${shellPath(policy)}\n\n${NEXT}`);
    },
  }),

  "brace add": defineCommand({
    arguments: { name: candidateArgument },
    options: addSettings.shape,
    async run({ name, ...options }, terminal) {
      const { addModel } = await import("../../../evals/brace/register/add.js");
      const { addedText } = await import("../../../evals/brace/report/register-text.js");
      terminal.print(await addModel(name, options), addedText);
    },
  }),

  "brace import": defineCommand({
    arguments: { table: ["<table>", "A CSV or .xlsx file, with a row for each model."] },
    options: importSettings.shape,
    async run({ table, ...options }, terminal) {
      const { importScores } = await import("../../../evals/brace/register/import-scores.js");
      const { importedText } = await import("../../../evals/brace/report/register-text.js");
      terminal.print(await importScores(table, options), importedText);
    },
  }),

  "brace export": defineCommand({
    arguments: { file: ["<file>", "A CSV file."] },
    options: { ...placeSchema.shape, force: z.boolean().optional().describe("Replace it if it exists.") },
    async run({ file, ...options }, terminal) {
      const { exportScores } = await import("../../../evals/brace/register/export-scores.js");
      const written = await exportScores(file, options);
      terminal.print(written, () => `Wrote ${counted(written.rows, "model")} to ${shellPath(written.file)}.`);
    },
  }),

  "brace status": defineCommand({
    options: {
      ...statusSettings.shape,
      failIfDue: z.boolean().optional().describe("Exit 1 if anything is due."),
    },
    async run({ failIfDue, ...options }, terminal) {
      const { status } = await import("../../../evals/brace/register/status.js");
      const { statusDocument } = await import("../../../evals/brace/report/status-document.js");
      const result = await status(options);
      terminal.print(result, statusDocument);
      if (result.problems.length > 0 || (failIfDue && result.models.some(({ due }) => due.length > 0)))
        terminal.exitAs("failed");
    },
  }),
};
