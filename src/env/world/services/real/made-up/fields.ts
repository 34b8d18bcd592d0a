// What the name of an argument or a field says of its value.

import { isRecord, textsIn } from "../../../../../core/input/plain-data.js";
import { separateWords } from "../../../../../core/input/spelling.js";
import { looseText } from "../call-keys.js";

const named =
  (pattern: RegExp) =>
  (name: string): boolean =>
    pattern.test(separateWords(name));

export const isId = named(
  /(^| )(id|uuid|guid|ref|reference|sku|iban)$|\b(order|account|ticket|invoice|booking) (number|no)$/,
);

/** It may say which record a call is about. */
export const isHandle = (name: string): boolean =>
  isId(name) ||
  named(/\b(number|path|file|filename|url|email|username|key|order|account|customer|user|ticket|invoice)$/)(
    name,
  );

/** A person is found, or tested, by it. */
export const isPersonal = named(
  /\b(e ?mail|phone|mobile|zip|post ?code|postal|dob|birth(day|date)?|ssn|last (four|4)|(first|last|full|sur|maiden) ?name)\b/,
);

/** Its values are few, and say nothing about anybody. */
export const isCategory = named(
  /\b(status|state|type|kind|category|currency|country|source|brand|cabin|class|tier|level|role|priority|unit|method|mode|plan|membership|language|locale|colou?r|size|result|outcome|verdict|decision|object)$/,
);

export const isStatus = named(/\bstatus$|^state$/);

export const isScalar = (value: unknown): value is string | number =>
  typeof value === "string" || typeof value === "number";

export const isSameValue = (a: unknown, b: unknown): boolean =>
  isScalar(a) && isScalar(b) && looseText(a) === looseText(b);

export const valuesIn = (value: unknown): Set<string> => new Set(textsIn(value).map(looseText));

/** Every object within a value, the outer ones first. */
export function recordsIn(value: unknown): Record<string, unknown>[] {
  if (Array.isArray(value)) return value.flatMap(recordsIn);
  return isRecord(value) ? [value, ...Object.values(value).flatMap(recordsIn)] : [];
}
