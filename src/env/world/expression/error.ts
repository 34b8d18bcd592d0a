/** A fault in an expression, on loading or in use. */
export class ExpressionError extends Error {}

export function fail(message: string): never {
  throw new ExpressionError(message);
}
