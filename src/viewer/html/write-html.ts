import { InputError } from "../../core/input/errors.js";
import { openDestination, writeDraft } from "../../render/exports/destination.js";
import { readHead } from "../../render/exports/file-ends.js";
import type { Site } from "../site/site.js";
import { GENERATOR } from "./frame.js";
import { singleFile } from "./single-file.js";

export interface HtmlOptions {
  /** The size that the file keeps to, by leaving out records. Default: 20. */
  maxMegabytes?: number;
  /** Also replaces a file that is not an earlier report. */
  force?: boolean;
}

export interface HtmlReport {
  /** Absolute. */
  file: string;
  runs: number;
  /** The file says this too. */
  leftOut: string[];
}

/** A browser holds the file's text as one string, which has a limit. */
const MOST_MEGABYTES = 400;

export async function writeHtml(
  site: Site,
  path: string,
  { maxMegabytes, force = false }: HtmlOptions,
): Promise<HtmlReport> {
  if (path.trim() === "") throw new InputError("--html: the file's name is empty");
  if (maxMegabytes !== undefined && !(maxMegabytes > 0 && maxMegabytes <= MOST_MEGABYTES))
    throw new InputError(
      `--max-megabytes: expected a number above 0 and up to ${MOST_MEGABYTES}, found ${maxMegabytes}`,
    );
  const supersedes = (existing: string): boolean => readHead(existing).includes(GENERATOR);
  const file = openDestination(path, { chunks: [], supersedes }, [], force);
  try {
    const { chunks, runs, leftOut } = await singleFile(site, maxMegabytes);
    writeDraft(file, { chunks, supersedes });
    file.finish();
    return { file: file.path, runs, leftOut };
  } finally {
    file.discard();
  }
}
