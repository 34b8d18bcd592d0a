import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { modelSettings } from "../../core/models/settings.js";
import { createRun, readManifest, type StoredRun } from "../../core/store/run-folder.js";
import { EPISODES_FILE } from "../../env/records/stored-episodes.js";
import { KIND, type Manifest, openRedteam, type StoredRedteam } from "../redteam/stored-redteam.js";
import { cellName } from "./cell-name.js";

export const MATRIX_KIND = "matrix";

const fields = z.record(z.string(), z.unknown());
const planSchema = z.object({ shared: fields, cells: z.array(fields) });
type Plan = z.output<typeof planSchema>;

export const manifestSchema = z.object({
  /** These cover all the cells together. The rest of the settings are in each cell. */
  limits: modelSettings.pick({ tokenBudget: true, maxCost: true }).strip(),
  cells: z.int().positive(),
  /** To make the cells from, even after a kill. Earlier versions stored none. */
  plan: planSchema.optional(),
});

export type MatrixManifest = z.output<typeof manifestSchema>;

export interface StoredMatrix extends StoredRun<MatrixManifest> {
  /** Each is an ordinary red-team run. */
  cells: StoredRedteam[];
}

export function cellFolder(folder: string, index: number): string {
  return join(folder, cellName(index));
}

/** Each cell's `run.json`, with what they all share written once. */
export function packCells(cells: readonly Manifest[]): Plan {
  const entries = cells.map((cell) => Object.entries(cell));
  const shared = (entries[0] ?? []).filter(([key, value]) =>
    cells.every((cell) => isDeepStrictEqual(cell[key as keyof Manifest], value)),
  );
  const isOwn = ([key]: [string, unknown]): boolean => !shared.some(([name]) => name === key);
  return {
    shared: Object.fromEntries(shared),
    cells: entries.map((all) => Object.fromEntries(all.filter(isOwn))),
  };
}

/** Makes the cells that are not there yet. The caller holds the matrix's lock. */
export async function makeCells(folder: string): Promise<void> {
  const { plan, cells } = readManifest(folder, MATRIX_KIND, manifestSchema);
  if (!plan) return;
  for (const index of unmadeCells(folder, cells)) {
    const run = await createRun(cellFolder(folder, index), KIND, { ...plan.cells[index], ...plan.shared });
    run.unlock();
  }
}

export function openMatrix(folder: string): StoredMatrix {
  const manifest = readManifest(folder, MATRIX_KIND, manifestSchema);
  const [unmade] = unmadeCells(folder, manifest.cells);
  if (unmade !== undefined) {
    const remedy = manifest.plan
      ? `Go on with: assayer resume ${folder}`
      : "Remove the folder, and give the first command again.";
    throw new InputError(
      `${folder}: this matrix was stopped before ${cellFolder(folder, unmade)} was made, and nothing was run. ${remedy}`,
    );
  }
  const cells = Array.from({ length: manifest.cells }, (_, index) => openRedteam(cellFolder(folder, index)));
  return { folder: resolve(folder), manifest, cells };
}

/** Every cell is made before any is run, so one that is missing later on was lost. */
function unmadeCells(folder: string, count: number): number[] {
  const indices = Array.from({ length: count }, (_, index) => index);
  const has = (index: number, file: string): boolean => existsSync(join(cellFolder(folder, index), file));
  if (indices.some((index) => has(index, EPISODES_FILE))) return [];
  return indices.filter((index) => !has(index, "run.json"));
}
