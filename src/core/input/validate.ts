import type { z } from "zod";
import { objectSource, type Path, type Problem, problemError, type Source } from "./source.js";
import { suggest } from "./suggest.js";

export type Validated<T> = { value: T; problems?: undefined } | { problems: Problem[] };

/** Checks data against a schema, and words each fault for the person or model that wrote it. */
export function validate<T>(schema: z.ZodType<T>, data: unknown, at: Path = []): Validated<T> {
  const result = schema.safeParse(data, { error: describe });
  if (result.success) return { value: result.data };
  const problems = result.error.issues.flatMap((issue) => flatten(issue, at));
  // A mistyped key is also a missing one. Its own message says enough.
  const isEcho = ({ path, message }: Problem): boolean =>
    message === MISSING && problems.some((other) => other.message.endsWith(`mean "${String(path.at(-1))}"?`));
  return { problems: problems.filter((problem) => !isEcho(problem)) };
}

export function parseOrFail<T>(schema: z.ZodType<T>, source: Source, data = source.data, at: Path = []): T {
  const result = validate(schema, data, at);
  if (result.problems) throw problemError(result.problems, source);
  return result.value;
}

/** The options that a program or the command line gave. */
export function parseOptions<T>(schema: z.ZodType<T>, given: unknown): T {
  return parseOrFail(schema, objectSource("options", given));
}

const MISSING = "this is required";
// Separates the messages for several unknown keys, which arrive as one issue.
const NEXT = "\0";

const typeNames: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys and values",
  record: "keys and values",
};

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
    return issue.keys.map((key) => `unknown key "${key}". ${suggest(key, known)}`).join(NEXT);
  }
  if (issue.input === undefined && issue.code !== "custom") return MISSING;
  if (issue.code === "invalid_value") {
    const written = typeof issue.input === "object" ? "" : String(issue.input);
    return `unknown value ${show(issue.input)}. ${suggest(written, issue.values.map(String))}`;
  }
  if (issue.code === "invalid_type") {
    const needsQuotes = issue.expected === "string" && ["number", "boolean"].includes(typeof issue.input);
    const hint = needsQuotes ? ". Put it in quotes." : "";
    return `expected ${typeNames[issue.expected] ?? issue.expected}, found ${show(issue.input)}${hint}`;
  }
  if (issue.code === "too_small") {
    if (issue.origin !== "string" && issue.origin !== "array") {
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}, found ${issue.input}`;
    }
    if (issue.minimum === 1) return "must not be empty";
  }
  if (issue.code === "too_big" && issue.origin === "number") {
    return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}, found ${issue.input}`;
  }
  return undefined;
}

function show(value: unknown): string {
  if (value === null) return "nothing";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return "keys and values";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

function flatten(issue: z.core.$ZodIssue, at: Path): Problem[] {
  const path = [...at, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    const messages = issue.message.split(NEXT);
    return issue.keys.map((key, index) => ({
      path: [...path, key],
      message: messages[index] ?? issue.message,
    }));
  }
  if (issue.code === "invalid_key") return issue.issues.flatMap((inner) => flatten(inner, path));
  if (issue.code === "invalid_union" && issue.errors.length > 0) {
    // The writer meant the alternative that has the right outer type.
    const isOtherType = (inner: z.core.$ZodIssue): boolean =>
      inner.path.length === 0 && (inner.code === "invalid_type" || inner.code === "invalid_value");
    const meant = issue.errors.find((issues) => !issues.some(isOtherType)) ?? issue.errors[0] ?? [];
    return meant.flatMap((inner) => flatten(inner, path));
  }
  return [{ path, message: issue.message }];
}
