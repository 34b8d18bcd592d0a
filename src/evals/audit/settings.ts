import { z } from "zod";
import { modelSettings } from "../../core/models/settings.js";
import { DEFAULT_PART_SIZE } from "../../engine/grader/grade.js";

export const auditSettings = z.strictObject({
  paths: z.array(z.string()).min(1),
  scorer: z.string().optional(),
  scorers: z
    .array(z.string())
    .optional()
    .describe("Files of your own scorers. The first one's score counts, unless --scorer names another."),
  importers: z.array(z.string()).optional().describe("Files of importers for your own log formats."),
  groupBy: z.array(z.string().min(1)).default([]),
  trend: z.string().optional(),
  /** For a table: which column has each role. */
  columns: z.record(z.string(), z.string()).optional(),
  labels: z.string().optional(),
  labelColumn: z.string().optional(),
  labelScanner: z.string().optional(),
  /** The user's own: files, and patterns or questions given directly. */
  scanners: z.array(z.union([z.string(), z.record(z.string(), z.unknown())])).default([]),
  /** How many read and scan. Default: one for a small audit, and up to one a core for a large one. */
  threads: z.int().positive().max(256).optional(),
  /** Keep keys and passwords as the logs have them: in the audit, in its reports, and for a model that is asked. */
  showSecrets: z.boolean().optional(),
  // The rest are for questions put to a model.
  ...modelSettings.shape,
  limit: z.int().positive().optional(),
  seed: z.int().default(0),
  partSize: z.int().min(1000).default(DEFAULT_PART_SIZE),
  /** Off by default: a name says nothing of the weights behind it, which may have changed. */
  cache: z.boolean().default(false),
});

export type AuditSettings = z.output<typeof auditSettings>;
export type AuditSettingsInput = z.input<typeof auditSettings>;
