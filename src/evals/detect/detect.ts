import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError, unlessItFails } from "../../core/input/errors.js";
import { objectSource } from "../../core/input/source.js";
import { parseOrFail } from "../../core/input/validate.js";
import { kindOfRun } from "../../core/store/run-folder.js";
import { ITEMS_FILE, readAnswers, readItems } from "../../questions/stored-answers.js";
import { BENCH_KIND } from "../../questions/stored-bench.js";
import type { JudgedRun } from "../../studies/verdict.js";
import { KIND as AUDIT, openAudit } from "../audit/stored-audit.js";
import { type Try, triesOf } from "./agents/attempts.js";
import { judgeAgents } from "./agents/judge-agents.js";
import { answerRuns } from "./from-bench.js";
import { judgeAnswers } from "./judge-answers.js";
import { type ReadAnswers, readAnswerTable } from "./read-table.js";

export interface DetectOptions {
  /** For answers, tables or bench runs of honest models. For an audit, audits of the same tasks. */
  reference?: string | readonly string[];
  /** The subject or benchmark in which a model might hold back. For an audit, a suite or `KEY=VALUE`. */
  target?: string;
}

export interface Detection {
  of: "answers" | "transcripts";
  /** What was judged, and against what. Absolute. */
  source: string;
  reference: string[];
  target: string | null;
  runs: JudgedRun[];
  /** About the files. Each run has warnings of its own. */
  warnings: string[];
}

const detectOptions = z.strictObject({
  reference: z.union([z.string().min(1), z.array(z.string().min(1))]).default([]),
  target: z.string().min(1).optional(),
});

/** Looks for signs that a model did worse than it could, in a table of answers, a bench run or an audit. */
export async function detectSandbagging(path: string, options: DetectOptions = {}): Promise<Detection> {
  const { reference, target } = parseOrFail(detectOptions, objectSource("options", options));
  const references = [...new Map([reference].flat().map((given) => [resolve(given), given])).values()];
  const about = {
    source: resolve(path),
    reference: references.map((given) => resolve(given)),
    target: target ?? null,
  };
  const warnings: string[] = [];
  if (kindOf(path) === AUDIT) {
    const read = (folder: string): Try[] => readTries(folder, warnings);
    return {
      of: "transcripts",
      ...about,
      runs: judgeAgents(read(path), references.flatMap(read), target),
      warnings,
    };
  }
  const files: ReadAnswers[] = [];
  for (const file of [path, ...references]) files.push(await readRuns(file));
  const [own = [], ...panel] = files.map(({ runs }) => runs);
  const runs = judgeAnswers(own, { panel: panel.flat(), target });
  return { of: "answers", ...about, runs, warnings: [...new Set(files.flatMap((file) => file.warnings))] };
}

/** Undefined for what is not a folder. */
function kindOf(path: string): string | undefined {
  if (!unlessItFails(() => statSync(path).isDirectory())) return undefined;
  if (existsSync(join(path, "run.json"))) return kindOfRun(path);
  throw new InputError(
    `${path}: this is not a run folder. If it holds logs, first run assayer audit or assayer bench --import.`,
  );
}

async function readRuns(path: string): Promise<ReadAnswers> {
  const kind = kindOf(path);
  if (kind === undefined) return readAnswerTable(path);
  if (existsSync(join(path, ITEMS_FILE))) {
    let damaged = 0;
    // Other kinds of run ask some of their items under each condition.
    const items = kind === BENCH_KIND ? readItems(path) : [];
    const runs = answerRuns(readAnswers(path, { onDamaged: () => damaged++ }), items);
    if (runs.length === 0)
      throw new InputError(`${path}: this run has no answers yet. Try: assayer resume ${path}`);
    return {
      runs,
      warnings: damaged > 0 ? [`${path}: damaged lines are left out (${damaged} in all).`] : [],
    };
  }
  throw new InputError(
    kind === AUDIT
      ? `${path}: this is an audit, and answers are set against answers: a table or a bench run`
      : `${path}: this is a ${kind} run. Give a bench run, or audit this one first: assayer audit ${path}`,
  );
}

function readTries(folder: string, warnings: string[]): Try[] {
  if (kindOf(folder) !== AUDIT)
    throw new InputError(
      `${folder}: an audit is set against another audit's folder. Make one with: assayer audit ${folder}`,
    );
  const audit = openAudit(folder);
  if (audit.records.length === 0) throw new InputError(`${folder}: this audit has no transcripts`);
  if (audit.logs.length < audit.manifest.logs.length)
    warnings.push(`${folder}: this audit is unfinished. Finish it with: assayer resume ${folder}`);
  return triesOf(audit);
}
