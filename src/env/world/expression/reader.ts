import type { Path, Problem } from "../../../core/input/source.js";
import { compileExpression, type Expression, ExpressionError } from "./compile.js";
import { lint, type Vocabulary } from "./lint.js";
import type { Scope } from "./shape.js";

export interface ExpressionReader {
  value(text: string, path: Path, scope: Scope): Expression;
  condition(text: string, path: Path, scope: Scope): Expression;
}

/** Compiles a file's expressions. Faults go to `problems`, so that the user sees them all at once. */
export function expressionReader(vocabulary: Vocabulary, problems: Problem[]): ExpressionReader {
  const read = (text: string, path: Path, scope: Scope, isCondition: boolean): Expression => {
    try {
      if (/\{\{\s*(secret|slot)\s*:/.test(text)) {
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
  };
}
