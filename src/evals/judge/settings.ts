import { z } from "zod";
import { modelSettings } from "../../core/models/settings.js";
import { DEFAULT_PART_SIZE } from "../../engine/grader/grade.js";
import { views } from "../../env/judging/views.js";

export const judgeSettings = modelSettings.extend({
  model: z.string(),
  views: z
    .array(z.enum(views))
    .min(1)
    .default([...views]),
  limit: z.int().positive().optional(),
  seed: z.int().default(0),
  partSize: z.int().min(1000).default(DEFAULT_PART_SIZE),
});

export type JudgeSettingsInput = z.input<typeof judgeSettings>;
