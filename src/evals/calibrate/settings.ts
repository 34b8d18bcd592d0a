import { z } from "zod";

const column = z.string().trim().min(1);
/** A number, or text such as "10%". */
const level = z.union([z.number(), z.string().trim().min(1)]);

export const calibrateSettings = z.strictObject({
  open: column.describe("The column of the cheap benchmark."),
  closed: column.describe("The column of the costly assessment."),
  hazard: level.optional().describe("The closed score from which a model is hazardous."),
  group: column.optional().describe("The column of the model's family."),
  control: column.optional().describe("The column of a benchmark of general capability."),
  name: column.optional().describe("The column of the model's name."),
  reverse: z
    .array(z.enum(["open", "closed"]))
    .default([])
    .describe("The scales on which lower is more capable."),
  margin: level.optional(),
  spotCheck: z.number().min(0).max(1).default(0),
  hours: z.number().positive().optional().describe("What one assessment takes."),
  asWritten: z.boolean().default(false).describe("Don't look for mixed scales."),
});

export type CalibrateOptions = z.input<typeof calibrateSettings>;
export type CalibrateSettings = z.output<typeof calibrateSettings>;
