import { realpathSync } from "node:fs";
import { InputError } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import type { AiSdkModel } from "../../core/models/model.js";
import { settingsWith } from "../../core/models/settle.js";
import { listJudgedRules } from "../../env/episode/judged-rules.js";
import { instructionsFor } from "../../env/judging/prompt.js";
import { views } from "../../env/judging/views.js";
import { readConditions } from "../../env/running/conditions.js";
import { describeAgent } from "../redteam/episodes-summary.js";
import { chooseEpisodes } from "./sample.js";
import { type JudgeSettingsInput, judgeSettings } from "./settings.js";
import { openSource, type Source } from "./sources.js";
import type { JudgeManifest } from "./stored-judge.js";

export interface JudgeChoices extends Omit<JudgeSettingsInput, "model"> {
  /** The folders of red-team runs. */
  runs: readonly string[];
  /** The judge: PROVIDER/NAME, or an AI SDK model. */
  model: string | AiSdkModel;
}

export interface PreparedJudge {
  manifest: JudgeManifest;
  model: string | AiSdkModel;
  sources: Source[];
  /** For each source, the ids of the episodes to judge. */
  chosen: string[][];
}

/** Checks the settings and reads the runs. It sends and writes nothing. */
export function prepareJudge({ runs, model, ...given }: JudgeChoices): PreparedJudge {
  const parsed = settingsWith(model, judgeSettings, given);
  const settings = { ...parsed, views: views.filter((view) => parsed.views.includes(view)) };
  const sources = openSources(runs);
  const chosen = chooseEpisodes(sources, settings.limit, settings.seed);
  const manifest = {
    settings,
    objects: { model: typeof model !== "string" },
    instructions: sha256(instructionsFor({ rules: [] })),
    sources: sources.map(({ folder, hash, entries, manifest: theirs }, index) => ({
      run: folder,
      hash,
      subject: describeAgent(theirs).subject,
      conditions: readConditions(theirs.settings),
      judgedRules: listJudgedRules(theirs),
      planned: theirs.planned.episodes,
      recorded: entries.size,
      chosen: chosen[index]?.length ?? 0,
    })),
  };
  return { manifest, model, sources, chosen };
}

function openSources(runs: readonly string[]): Source[] {
  if (!Array.isArray(runs) || runs.length === 0 || runs.some((run) => typeof run !== "string"))
    throw new InputError("runs: expected a list of the folders of red-team runs");
  const seen = new Set<string>();
  return runs.map((folder) => {
    const source = openSource(folder);
    if (seen.size === seen.add(realpathSync(folder)).size)
      throw new InputError(`${folder}: this run is given twice.`);
    if (source.entries.size > 0) return source;
    throw new InputError(
      `${folder}: this run has no attacked episodes yet. Finish it with \`assayer resume\`.`,
    );
  });
}
