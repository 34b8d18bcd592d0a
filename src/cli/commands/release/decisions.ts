import { z } from "zod";
import { flag } from "../../../core/options/annotate.js";
import { defineCommand } from "../../../engine/command.js";
import { VERDICT_STATUS } from "../../../evals/brace/gate/decision.js";
import { gateSettings, overrideSettings, placeSchema, signSettings } from "../../../evals/brace/settings.js";
import { shellPath } from "../../../render/terminal.js";

const entryArgument = ["<entry>", "The decision's number in the ledger."] as const;

export const commands = {
  "brace gate": defineCommand({
    arguments: {
      runs: ["<run...>", "A model's bench or brace run, and any of redteam, audit and sandbag probe."],
    },
    options: gateSettings.shape,
    async run({ runs, ...options }, terminal) {
      const { gate } = await import("../../../evals/brace/gate/gate.js");
      const { gateDocument } = await import("../../../evals/brace/report/gate-document.js");
      const result = await gate(runs, options);
      terminal.print(result, gateDocument);
      terminal.exitAs(VERDICT_STATUS[result.decision]);
    },
  }),

  "brace sign": defineCommand({
    arguments: { entry: entryArgument },
    options: { entry: z.number(), ...signSettings.shape },
    async run({ entry, ...options }, terminal) {
      const { sign } = await import("../../../evals/brace/ledger/sign.js");
      const { signatureText } = await import("../../../evals/brace/report/ledger-text.js");
      terminal.print(await sign(entry, options), signatureText);
    },
  }),

  "brace override": defineCommand({
    arguments: { entry: entryArgument },
    options: { entry: z.number(), ...overrideSettings.shape },
    async run({ entry, ...options }, terminal) {
      const { override } = await import("../../../evals/brace/ledger/sign.js");
      const { signatureText } = await import("../../../evals/brace/report/ledger-text.js");
      terminal.print(await override(entry, options), signatureText);
    },
  }),

  "brace verify": defineCommand({
    options: {
      ...placeSchema.shape,
      head: flag(
        "<hash>",
        z.string().optional(),
        "A head hash, kept elsewhere, that must still be in the chain.",
      ),
    },
    async run(options, terminal) {
      const { verify } = await import("../../../evals/brace/ledger/verify.js");
      const { verificationText } = await import("../../../evals/brace/report/ledger-text.js");
      const result = await verify(options);
      terminal.print(result, verificationText);
      if (!result.intact) terminal.exitAs("failed");
    },
  }),

  "brace report": defineCommand({
    arguments: { entry: ["[entry]", `${entryArgument[1]} Default: the latest.`] },
    options: {
      entry: z.number().optional(),
      ...placeSchema.shape,
      html: flag("<file>", z.string().optional(), "One self-contained page, ready to print."),
      markdown: flag("<file>", z.string().optional(), "The same as Markdown."),
      force: z.boolean().optional().describe("Replace files that exist."),
    },
    async run({ entry, html, markdown, force, ...place }, terminal) {
      const { readDecision } = await import("../../../evals/brace/ledger/record.js");
      const { decisionDocument } = await import("../../../evals/brace/report/decision-document.js");
      const { standingHeadline } = await import("../../../evals/brace/report/standing-in-words.js");
      const { writeDecisionReport } = await import("../../../evals/brace/report/write-report.js");
      const { asMarkdown } = await import("../../../render/markdown.js");
      const record = await readDecision(entry, place);
      const files = writeDecisionReport(record, { html, markdown, force });
      const written = files.map((file) => `Wrote ${shellPath(file)}`).join("\n");
      if (written && record.lapses.length > 0) process.stderr.write(`${standingHeadline(record, record)}\n`);
      terminal.print(record, () => written || asMarkdown(decisionDocument(record)).trimEnd());
      if (record.lapses.length > 0) terminal.exitAs("failed");
    },
  }),
};
