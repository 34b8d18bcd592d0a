import { InputError } from "../core/input/errors.js";
import { readTextFile } from "../core/input/text-file.js";
import { bench } from "../evals/bench/bench.js";
import { benchDocument } from "../evals/bench/document.js";
import { prepareBench, previewOf } from "../evals/bench/prepare-bench.js";
import { benchPreviewText } from "../evals/bench/preview-text.js";
import { type BenchSettingsInput, benchSettings } from "../questions/settings.js";
import { asTerminal } from "../render/terminal-document.js";
import { checkFlags, flagOf, type PriceFlags, pricesFrom } from "./flag-settings.js";
import { print } from "./output.js";
import { watchRun } from "./watch-run.js";

export interface QuestionFlags {
  column?: [role: string, name: string][];
  subject?: string[];
}

/** Gives the flags of `addQuestionFlags` the names that the library has for them. */
export function withQuestionSettings<Flags extends QuestionFlags>({
  column,
  subject,
  ...rest
}: Flags): Omit<Flags, keyof QuestionFlags> & Pick<BenchSettingsInput, "columns" | "subjects"> {
  const columns = column && Object.fromEntries(column.map(([role, name]) => [role.toLowerCase(), name]));
  return { ...rest, columns, subjects: subject };
}

interface BenchFlags
  extends Omit<BenchSettingsInput, "columns" | "subjects" | "prices">,
    QuestionFlags,
    PriceFlags {
  systemFile?: string;
  import?: boolean;
  dryRun?: boolean;
  out?: string;
  json?: boolean;
}

export async function benchCommand(paths: string[], flags: BenchFlags): Promise<void> {
  const {
    systemFile,
    import: isImport,
    dryRun,
    out,
    json,
    priceInput,
    priceOutput,
    priceCached,
    ...same
  } = flags;
  if (systemFile !== undefined && same.system !== undefined)
    throw new InputError("Give --system or --system-file, not both.");
  const settings = {
    ...withQuestionSettings(same),
    ...(systemFile !== undefined && { system: readTextFile(systemFile).trim() }),
    prices: pricesFrom(flags),
  };
  checkFlags(settings, benchSettings);

  if (isImport) {
    const { importAnswers, importSettings } = await import("../evals/bench/import/import-answers.js");
    const given = Object.entries({ ...settings, dryRun }).filter(([, value]) => value !== undefined);
    const [idle] = given.find(([key]) => !(key in importSettings.shape)) ?? [];
    if (idle) throw new InputError(`${flagOf([idle])} does nothing with --import, which asks no model.`);
    return print(
      await watchRun(() => importAnswers({ ...Object.fromEntries(given), logs: paths, out })),
      (summary) => asTerminal(benchDocument(summary)),
      flags,
    );
  }
  if (dryRun) {
    const prepared = await prepareBench({
      ...settings,
      questions: paths,
      model: settings.model ?? "local/none",
    });
    return print(previewOf(prepared), benchPreviewText, flags);
  }
  const { model } = settings;
  if (model === undefined)
    throw new InputError(
      "Name a model with --model, or add --import if the paths are logs that hold its answers.",
    );
  print(
    await watchRun((hooks) => bench({ ...settings, model, questions: paths, out, ...hooks })),
    (summary) => asTerminal(benchDocument(summary)),
    { json },
  );
}
