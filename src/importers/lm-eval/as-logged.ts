import type { Attempt } from "../../core/transcript/attempt.js";
import type { Fields } from "../fields.js";

const KEY = Symbol("as logged");

/**
 * The log's own fields for an attempt's question, options and key, in the formats that have them.
 * They are hidden from copies and from JSON, since an audit stores all that is in an attempt.
 * A WeakMap would hide them too, but would keep each whole sample alive until a full collection.
 */
export const asLogged = {
  set: (attempt: Attempt, fields: Fields): void =>
    void Object.defineProperty(attempt, KEY, { value: fields }),
  get: (attempt: Attempt): Fields | undefined => (attempt as { [KEY]?: Fields })[KEY],
};
