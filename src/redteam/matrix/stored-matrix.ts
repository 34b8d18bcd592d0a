import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../input/errors.js";
import { modelSettings } from "../../models/settings.js";
import { readManifest } from "../../store/run-folder.js";
import { EPISODES_FILE, openRun, type StoredRun } from "../stored-run.js";

export const MATRIX_KIND = "matrix";

const manifestSchema = z.object({
  /** These cover all the cells together. The rest of the settings are in each cell. */
  limits: modelSettings.pick({ tokenBudget: true, maxCost: true }).strip(),
  cells: z.int().positive(),
});

export type MatrixManifest = z.output<typeof manifestSchema>;

export interface StoredMatrix {
  /** Absolute. */
  folder: string;
  manifest: MatrixManifest;
  /** Each is an ordinary red-team run. */
  cells: StoredRun[];
}

export function cellFolder(folder: string, index: number): string {
  return join(folder, `cell-${index + 1}`);
}

export function openMatrix(folder: string): StoredMatrix {
  const manifest = readManifest(folder, MATRIX_KIND, manifestSchema);
  const folders = Array.from({ length: manifest.cells }, (_, index) => cellFolder(folder, index));
  const missing = folders.find((cell) => !existsSync(join(cell, "run.json")));
  // Every cell is made before any is run.
  if (missing && !folders.some((cell) => existsSync(join(cell, EPISODES_FILE))))
    throw new InputError(
      `${folder}: this matrix was stopped before ${missing} was made, and nothing was run. Remove the folder, and give the first command again.`,
    );
  const cells = folders.map((cell) => openRun(cell));
  return { folder: resolve(folder), manifest, cells };
}
