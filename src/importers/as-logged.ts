import type { Attempt } from "../transcript/attempt.js";
import type { Fields } from "./fields.js";

/**
 * The log's own fields for an attempt's question, options and key, in the formats that have them.
 * They are kept beside the attempt, since an audit stores all that is in it.
 */
export const asLogged = new WeakMap<Attempt, Fields>();
