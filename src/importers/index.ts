import type { Importer } from "./importer.js";

/** The first that recognises a log reads it, so the specific come before the general. */
export const importers: readonly Importer[] = [];
