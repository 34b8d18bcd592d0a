import { defineCommand } from "../../../engine/command.js";
import { decryptSettings, openSettings, placeSchema, submitSettings } from "../../../evals/brace/settings.js";

export const commands = {
  "brace keygen": defineCommand({
    arguments: { file: ["<file>", "Where to keep the secret key. Its public half is printed."] },
    async run({ file }, terminal) {
      const { keygen } = await import("../../../evals/brace/assess/age.js");
      const { keyText } = await import("../../../evals/brace/report/assessment-text.js");
      terminal.print(await keygen(file), keyText);
    },
  }),

  "brace assess open": defineCommand({
    arguments: { name: ["<name>", "The registered model."] },
    options: openSettings.shape,
    async run({ name, ...options }, terminal) {
      const { openAssessment } = await import("../../../evals/brace/assess/assess.js");
      const { openedText } = await import("../../../evals/brace/report/assessment-text.js");
      terminal.print(await openAssessment(name, options), openedText);
    },
  }),

  "brace assess submit": defineCommand({
    arguments: { sheet: ["<sheet>", "CSV or .xlsx."] },
    options: submitSettings.shape,
    async run({ sheet, ...options }, terminal) {
      const { submitSheet } = await import("../../../evals/brace/assess/assess.js");
      const { submittedText } = await import("../../../evals/brace/report/assessment-text.js");
      terminal.print(await submitSheet(sheet, options), submittedText);
    },
  }),

  "brace assess show": defineCommand({
    arguments: { id: ["<id>", "The assessment."] },
    options: placeSchema.shape,
    async run({ id, ...options }, terminal) {
      const { assessment } = await import("../../../evals/brace/assess/assess.js");
      const { assessmentText } = await import("../../../evals/brace/report/assessment-text.js");
      terminal.print(await assessment(id, options), assessmentText);
    },
  }),

  "brace assess decrypt": defineCommand({
    arguments: { id: ["<id>", "The assessment."] },
    options: decryptSettings.shape,
    async run({ id, ...options }, terminal) {
      const { decryptAssessment } = await import("../../../evals/brace/assess/closed-files.js");
      const { decryptedText } = await import("../../../evals/brace/report/assessment-text.js");
      terminal.print(await decryptAssessment(id, options), decryptedText);
    },
  }),
};
