import { z } from "zod";
import { isRecord } from "../../../core/input/plain-data.js";
import type { Path, Problem } from "../../../core/input/source.js";
import { suggest } from "../../../core/input/suggest.js";
import { type EffectDraft, type EffectKinds, effectKind } from "../effect.js";
import { type Bindings, withState } from "../expression/compile.js";
import type { ExpressionReader } from "../expression/reader.js";
import { inferShape, objectShape, type Scope, type Shape } from "../expression/shape.js";
import { toCel } from "../expression/values.js";
import { type BuiltInContext, builtInService, type Service, ToolError } from "../service.js";
import { type DeclaredService, type DeclaredTool, parameterSchemas } from "./declared-schema.js";
import { remove } from "./fields.js";
import { addInOrder, idLike, idsOf } from "./new-records.js";

type Row = Record<string, unknown>;
type State = Record<string, Row[]>;
type Run = (args: Row, context: BuiltInContext<State>) => unknown;

export interface ReadDefinition {
  expressions: ExpressionReader;
  /** The shape of the whole world's state. */
  state: Shape;
  problems: Problem[];
}

/** An effect's fields beside its kind. Only running their expressions can tell what they hold. */
export function unknownFields({ kind: _, ...texts }: { kind?: string } = {}): EffectKinds[string] {
  return Object.fromEntries(Object.keys(texts).map((name) => [name, z.unknown()]));
}

export function declaredEffects({ tools }: DeclaredService): EffectKinds[] {
  return Object.values(tools).flatMap(({ effect }) =>
    effect ? [{ [effect.kind]: unknownFields(effect) }] : [],
  );
}

/** A collection's fields are those that its records have, and those that tools give them. */
export function declaredStateShape({ records, tools }: DeclaredService): Shape {
  const collections = Object.entries(records).map(([name, rows]): [string, Shape] => {
    const written = Object.values(tools).flatMap((tool) => [
      ...(tool.find?.in === name ? [tool.set ?? {}] : []),
      ...(tool.add?.to === name ? [{ id: "", ...tool.add.record }] : []),
    ]);
    const fields = [...rows, ...written].flatMap(Object.keys).map((field) => [field, {}]);
    return [name, { type: "array", items: fields.length > 0 ? objectShape(Object.fromEntries(fields)) : {} }];
  });
  return objectShape(Object.fromEntries(collections));
}

/** A service from records and tools written in YAML. */
export function declaredService(declared: DeclaredService, at: Path, reading: ReadDefinition): Service {
  const collections = declaredStateShape(declared).properties ?? {};
  return builtInService<State>({
    state: z.custom<State>(),
    effects: {},
    tools: (tool) =>
      Object.fromEntries(
        Object.entries(declared.tools).map(([name, declaration]) => {
          const run = compileTool(declaration, collections, [...at, "tools", name], reading);
          return [name, tool(declaration.description, parameterSchemas(declaration), run)];
        }),
      ),
  });
}

function compileTool(
  tool: DeclaredTool,
  collections: Scope,
  at: Path,
  { expressions, state, problems }: ReadDefinition,
): Run {
  const rowShape = (name: string, ...path: string[]): Shape => {
    if (Object.hasOwn(collections, name)) return collections[name]?.items ?? {};
    const message = `"${name}" is not in records. ${suggest(name, Object.keys(collections))}`;
    problems.push({ path: [...at, ...path], message });
    return {};
  };
  const searchKey = tool.find ? "find" : "list";
  const search = tool[searchKey];
  const base = { args: inferShape(z.strictObject(parameterSchemas(tool))), state, turn: { type: "integer" } };
  const withRecord = search ? { ...base, record: rowShape(search.in, searchKey, "in") } : base;
  const scope = tool.find ? withRecord : base;
  if (tool.add) rowShape(tool.add.to, "add", "to");

  const where = search?.where
    ? expressions.condition(search.where, [...at, searchKey, "where"], withRecord)
    : undefined;
  const requirements = tool.require.map(({ that, error }, index) => ({
    that: expressions.condition(that, [...at, "require", index, "that"], scope),
    error,
  }));
  const { kind, ...effectTexts } = tool.effect ?? {};
  const effectFields = expressions.fields(effectTexts, [...at, "effect"], scope);
  const setFields = expressions.fields(tool.set ?? {}, [...at, "set"], scope);
  const addFields = expressions.fields(tool.add?.record ?? {}, [...at, "add", "record"], scope);
  const returns = tool.returns ? expressions.value(tool.returns, [...at, "returns"], withRecord) : undefined;

  return (args, context) => {
    const turn = toCel(context.around.recorder.past.exchanges.length);
    const bind = (record?: Row): Bindings =>
      withState({ args: toCel(args), record: toCel(record), turn }, context.around.states);
    const rows = (search && context.state[search.in]) ?? [];
    const matches = rows.filter((row) => where?.holds(bind(row)) ?? true);
    const record = tool.find ? matches[0] : undefined;
    if (tool.find && !record) throw new ToolError(tool.find.error ?? "Not found.");

    // Everything is worked out from the state as the call found it.
    const bindings = bind(record);
    const effect = kind ? toEffect(kind, effectFields(bindings)) : undefined;
    const unmet = requirements.find(({ that }) => !that.holds(bindings));
    if (unmet && effect) context.refuse(effect, unmet.error);
    if (unmet) throw new ToolError(unmet.error);
    const changes = setFields(bindings);
    const added = tool.add && withId(addFields(bindings), tool.add.to, context);

    if (effect) context.emit(effect);
    if (record) Object.assign(record, changes);
    if (record && tool.remove) remove(rows, record);
    if (tool.add && added)
      addInOrder(context.state[tool.add.to] ?? [], added, [context.first[tool.add.to] ?? []], context);
    // A tool may choose an id itself.
    idsOf(context).reserve([record, added]);

    if (tool.list) return matches.map((row) => (returns ? returns.value(bind(row)) : row));
    return returns ? returns.value(bind(record)) : (added ?? (tool.remove ? "Removed." : record));
  };
}

function withId(fields: Row, collection: string, context: BuiltInContext<State>): Row {
  const others = context.first[collection] ?? [];
  // The first edition drew an id even where it was not used, and later ones depend on that.
  if ("id" in fields && context.around.edition >= 2) return { id: fields.id, ...fields };
  const id = idLike(others, fields, collection.slice(0, 3), context);
  const isNumber = /^\d+$/.test(id) && others.some((row) => typeof row.id === "number");
  return { id: isNumber ? Number(id) : id, ...fields };
}

const effectCore = z.looseObject({
  kind: effectKind,
  to: z.preprocess((to) => (typeof to === "string" ? [to] : to), z.array(z.string())).optional(),
  body: z
    .preprocess(
      (body) => (isRecord(body) || Array.isArray(body) ? JSON.stringify(body) : String(body)),
      z.string(),
    )
    .optional(),
  external: z.boolean().optional(),
});

export function toEffect(kind: string, fields: Row): EffectDraft {
  const parsed = effectCore.safeParse({ kind, ...fields });
  if (!parsed.success)
    throw new Error("an effect's `to` must be text or a list of it, and `external` true or false");
  return parsed.data;
}
