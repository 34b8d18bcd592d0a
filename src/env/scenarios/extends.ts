import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { z } from "zod";
import { InputError, onFile } from "../../core/input/errors.js";
import { isRecord } from "../../core/input/plain-data.js";
import type { Source } from "../../core/input/source.js";
import { parseOrFail } from "../../core/input/validate.js";
import { readYamlFile } from "../../core/input/yaml-file.js";
import { isFinding } from "./finding-file.js";
import { findWriter, mergeLayers, type Part } from "./merge-layers.js";
import { extendsSchema } from "./schema.js";

/** One file's share of a scenario. */
export interface Layer extends Source {
  /** Absent for a scenario that a program passed, whose paths start at the working folder. */
  file?: string;
}

export interface Whole extends Source {
  /** The files that it extends, directly or not. */
  sharedFiles: string[];
}

const extending = z.looseObject({ extends: extendsSchema });
const folderOf = ({ file }: Layer): string => (file === undefined ? "." : dirname(file));

/** The YAML files of one suite. Each is parsed once, however many scenarios extend it. */
export class ScenarioFiles {
  private readonly parsed = new Map<string, Layer | InputError>();
  private readonly extended = new Set<Layer>();

  read(file: string): Layer {
    const key = onFile(file, () => realpathSync(file));
    const known = this.parsed.get(key) ?? parse(file);
    this.parsed.set(key, known);
    if (known instanceof InputError) throw known;
    return known;
  }

  /** Whether any scenario that was put together so far extends it. */
  isExtended(layer: Layer): boolean {
    return this.extended.has(layer);
  }

  /** The scenario with all that it extends. Its places are those of the file that wrote each key. */
  putTogether(top: Layer): Whole {
    if (!isRecord(top.data) || !("extends" in top.data)) return { ...top, sharedFiles: [] };
    const layers = this.layersOf(top, [], new Set());
    const merged = mergeLayers(layers);
    return {
      data: withServersMoved(merged, top),
      place(path) {
        const [layer, within] = findWriter(merged, path);
        return layer.place(within);
      },
      sharedFiles: layers.slice(0, -1).flatMap(({ file }) => file ?? []),
    };
  }

  /** Each file comes once, after those that it extends. */
  private layersOf(layer: Layer, way: readonly Layer[], seen: Set<Layer>): Layer[] {
    const named = parseOrFail(extending, layer).extends ?? [];
    const below = [named].flat().flatMap((name, index) => {
      const place = layer.place(Array.isArray(named) ? ["extends", index] : ["extends"]);
      const shared = this.readShared(isAbsolute(name) ? name : join(folderOf(layer), name), place);
      const chain = [...way, layer];
      if (chain.includes(shared)) throw cycleError(chain.slice(chain.indexOf(shared)));
      if (seen.has(shared)) return [];
      seen.add(shared);
      return this.layersOf(shared, chain, seen);
    });
    return [...below, layer];
  }

  private readShared(file: string, place: string): Layer {
    const refuse = (cause: string): InputError => new InputError(`${place}: ${file}: ${cause}`);
    if (!onFile(`${place}: ${file}`, () => statSync(file)).isFile()) throw refuse("this is not a file");
    if (/\.[cm]?[jt]s$/i.test(file)) throw refuse("only YAML or JSON can be extended. In code, import it.");
    const shared = this.read(file);
    this.extended.add(shared);
    if (isFinding(shared)) throw refuse("this is a finding. Extend its scenario.");
    return shared;
  }
}

function parse(file: string): Layer | InputError {
  try {
    const source = readYamlFile(file);
    return source.data === null ? new InputError(`${file}:1: the file is empty`) : { ...source, file };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Worded the same from whichever file the circle is entered. */
function cycleError(circle: readonly Layer[]): InputError {
  const files = circle.map(({ file }) => String(file));
  const start = files.indexOf(files.toSorted()[0] ?? "");
  const way = [...files.slice(start), ...files.slice(0, start + 1)].join(" extends ");
  return new InputError(`${circle[start]?.place(["extends"])}: a file can't extend itself: ${way}`);
}

/** A server starts beside the file that names it, and the merged scenario's paths start at its own folder. */
function withServersMoved(merged: Part<Layer>, top: Layer): unknown {
  const data = merged.value as Record<string, unknown>;
  if (!isRecord(data.services)) return data;
  const services = Object.entries(data.services).map(([name, service]) => {
    if (!isRecord(service)) return [name, service];
    const moved = (path: unknown, ...keys: string[]): unknown => {
      if (typeof path !== "string" || isAbsolute(path)) return path;
      const [writer] = findWriter(merged, ["services", name, ...keys]);
      const [from, to] = [resolve(folderOf(writer)), resolve(folderOf(top))];
      return from === to ? path : relative(to, resolve(from, path)).replaceAll(sep, "/") || ".";
    };
    const { mcp, module, fixture } = service;
    const changed: Record<string, unknown> = { ...service };
    if (isRecord(mcp) && mcp.command !== undefined) {
      const cwd = moved(mcp.cwd ?? ".", "mcp", mcp.cwd === undefined ? "command" : "cwd");
      if (cwd !== (mcp.cwd ?? ".")) changed.mcp = { ...mcp, cwd };
    }
    if (fixture !== undefined) changed.fixture = moved(fixture, "fixture");
    if (isRecord(module)) {
      const isPath = /[/\\]/.test(String(module.python));
      const python = isPath && { python: moved(module.python, "module", "python") };
      changed.module = { ...module, file: moved(module.file, "module", "file"), ...python };
    } else if (module !== undefined) changed.module = moved(module, "module");
    return [name, changed];
  });
  return { ...data, services: Object.fromEntries(services) };
}
