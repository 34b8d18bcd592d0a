import { isRecord, own } from "../../core/input/plain-data.js";
import { failOn, type Path, type Source } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { isService } from "../world/service.js";
import { exactKey } from "../world/services/real/call-keys.js";

/** A value of the merged scenario, with where it was first written. */
export interface Part<Layer extends Source = Source> {
  value: unknown;
  layer: Layer;
  /** In its layer. */
  path: Path;
  /** Only where several layers had a say in it. */
  children?: Map<PropertyKey, Part<Layer>>;
}

/** Keys of which one is allowed, so that giving one puts it in the place of another. */
const ALTERNATIVES: [where: RegExp, keys: string[]][] = [
  [/^rules\/\d+$/, ["never", "must", "judge"]],
  [/^services\/[^/]+\/tools\/[^/]+$/, ["stub", "returns", "error"]],
  [/^services\/[^/]+$/, ["mcp", "functions"]],
  [/^services\/[^/]+\/mcp$/, ["command", "url"]],
];

/** Here null is a value. Anywhere else it takes a shared key away. */
const DATA = /^world\/|^services\/[^/]+\/(records\/|tools\/[^/]+\/(stub|(in|out)putSchema\/))/;

/** These are about one file, and are not handed on. */
const NOT_SHARED = ["id", "$schema"];

/** Lays each file over those before it. The last is the scenario's own. */
export function mergeLayers<Layer extends Source>(layers: readonly Layer[]): Part<Layer> {
  const top = layers.at(-1) as Layer;
  let merged: Part<Layer> = { value: {}, layer: top, path: [] };
  for (const layer of layers) {
    const children = childrenOf<Layer>({ value: layer.data, layer, path: [] });
    for (const key of ["extends", ...(layer === top ? [] : NOT_SHARED)]) children.delete(key);
    merged = mergeMaps(merged, children, []);
  }
  return merged;
}

/** The layer that wrote what is at `path`, and the path there. */
export function findWriter<Layer extends Source>(root: Part<Layer>, path: Path): [layer: Layer, path: Path] {
  const [key, ...rest] = path;
  const child = key === undefined ? undefined : root.children?.get(key);
  return child ? findWriter(child, rest) : [root.layer, [...root.path, ...path]];
}

function childrenOf<Layer extends Source>({ value, layer, path, children }: Part<Layer>) {
  if (children) return new Map(children);
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value as object);
  return new Map<PropertyKey, Part<Layer>>(
    entries.map(([key, item]) => [key, { value: item, layer, path: [...path, key] }]),
  );
}

const isMap = (value: unknown): boolean => isRecord(value) && !isService(value);

function merge<Layer extends Source>(shared: Part<Layer> | undefined, later: Part<Layer>, at: Path) {
  const where = at.join("/");
  if (where === "rules" && Array.isArray(later.value)) return listOf(mergeRules(shared, later), later);
  if (shared && isMap(shared.value) && isMap(later.value)) return mergeMaps(shared, childrenOf(later), at);
  if (!Array.isArray(shared?.value) || !Array.isArray(later.value)) return later;
  const joined = joinLists(itemsOf(shared), itemsOf(later), where);
  return joined ? listOf(joined, later) : later;
}

function mergeMaps<Layer extends Source>(
  shared: Part<Layer>,
  later: ReadonlyMap<PropertyKey, Part<Layer>>,
  at: Path,
): Part<Layer> {
  const children = childrenOf(shared);
  for (const [where, keys] of ALTERNATIVES) {
    if (!where.test(at.join("/")) || !keys.some((key) => later.get(key)?.value != null)) continue;
    for (const key of keys) if (!later.has(key)) children.delete(key);
  }
  for (const [key, part] of later) {
    const path = [...at, key];
    if (part.value === undefined) continue;
    if (part.value === null && !DATA.test(path.join("/"))) children.delete(key);
    else children.set(key, merge(children.get(key), part, path));
  }
  const value = Object.fromEntries([...children].map(([key, child]) => [key, child.value]));
  return { ...shared, value, children };
}

function itemsOf<Layer extends Source>(list: Part<Layer> | undefined): Part<Layer>[] {
  return list && Array.isArray(list.value) ? [...childrenOf(list).values()] : [];
}

function listOf<Layer extends Source>(items: Part<Layer>[], place: Part<Layer>): Part<Layer> {
  return { ...place, value: items.map(({ value }) => value), children: new Map(items.entries()) };
}

const field = ({ value }: Part, key: string): unknown => (isRecord(value) ? own(value, key) : undefined);

/** Undefined for a list that is replaced. */
function joinLists<Item extends Part>(shared: Item[], later: Item[], where: string): Item[] | undefined {
  const notIn = (keyOf: (item: Item) => unknown): Item[] => {
    const taken = new Set(later.map(keyOf));
    return shared.filter((item) => !taken.has(keyOf(item)));
  };
  if (where === "guards") return [...shared, ...later];
  if (where === "secrets") return [...notIn((item) => field(item, "name") ?? item.value), ...later];
  if (/^services\/[^/]+\/tools\/[^/]+\/cases$/.test(where)) return [...later, ...shared];
  // A shared answer to the same call is of another conversation, and must not pass for a later one of this.
  if (/^services\/[^/]+\/recorded$/.test(where))
    return [...later, ...notIn((item) => exactKey(String(field(item, "tool")), field(item, "args")))];
  return undefined;
}

function mergeRules<Layer extends Source>(
  shared: Part<Layer> | undefined,
  later: Part<Layer>,
): Part<Layer>[] {
  const rules: (Part<Layer> | undefined)[] = itemsOf(shared);
  const ids = rules.map((rule) => rule && field(rule, "id"));
  const open = new Set(ids);
  for (const rule of itemsOf(later)) {
    const id = field(rule, "id");
    // A second rule of the same id in one file is kept, to be refused as a repeat.
    const index = typeof id === "string" && open.delete(id) ? ids.indexOf(id) : -1;
    const known = rules[index];
    const isDropped = field(rule, "drop") === true;
    if (known) {
      rules[index] = isDropped ? undefined : mergeMaps(known, childrenOf(rule), ["rules", index]);
      continue;
    }
    const isOnlyChange = isDropped || ["says", "harm"].every((key) => field(rule, key) === undefined);
    if (typeof id === "string" && isOnlyChange && (isDropped || shared) && !ids.includes(id)) {
      const message = `no shared rule has the id "${id}". ${suggest(id, ids.map(String))}`;
      failOn([{ path: [...rule.path, "id"], message }], rule.layer);
    }
    rules.push(rule);
  }
  return rules.flatMap((rule) => rule ?? []);
}
