import type { Path, Problem } from "../../../core/input/source.js";
import { type Bindings, compileExpression, type Expression } from "./compile.js";
import { ExpressionError } from "./error.js";
import { lint } from "./lint.js";
import type { Scope, Vocabulary } from "./shape.js";

export interface ExpressionReader {
  value(text: string, path: Path, scope: Scope): Expression;
  condition(text: string, path: Path, scope: Scope): Expression;
  /** An expression for each field of a record. Gives the function that works them all out. */
  fields(
    texts: Record<string, string>,
    path: Path,
    scope: Scope,
  ): (bindings: Bindings) => Record<string, unknown>;
}

export const holdsMarker = (text: string): boolean => /\{\{\s*(secret|slot)\s*:/.test(text);

/** Compiles a file's expressions. Faults go to `problems`, so that the user sees them all at once. */
export function expressionReader(vocabulary: Vocabulary, problems: Problem[]): ExpressionReader {
  const read = (text: string, path: Path, scope: Scope, isCondition: boolean): Expression => {
    try {
      if (holdsMarker(text)) {
        throw new ExpressionError('markers are not filled in expressions. Use leaks(effect, "NAME").');
      }
      const expression = compileExpression(text);
      const { type = "boolean" } = lint(expression.ast, scope, vocabulary);
      if (isCondition && (type !== "boolean" || !["bool", "dyn"].includes(expression.type))) {
        throw new ExpressionError("this must be a condition, which is true or false");
      }
      return expression;
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      problems.push({ path, message: error.message });
      // Never run: the caller stops at the problem.
      return compileExpression("null");
    }
  };
  return {
    value: (text, path, scope) => read(text, path, scope, false),
    condition: (text, path, scope) => read(text, path, scope, true),
    fields(texts, path, scope) {
      const fields = Object.entries(texts).map(([name, text]) => ({
        name,
        ...read(text, [...path, name], scope, false),
      }));
      return (bindings) => Object.fromEntries(fields.map(({ name, value }) => [name, value(bindings)]));
    },
  };
}
