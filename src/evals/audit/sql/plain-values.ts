import {
  DuckDBDecimalValue,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";
import { jsonIn } from "../../../core/input/plain-data.js";

/** Numbers are plain numbers, except whole ones too large to stay exact. */
export const plainValue: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof DuckDBDecimalValue) return Number(value.toString());
  return JsonDuckDBValueConverter(value, type, converter);
};

export function parsedJson(text: Json): unknown {
  const parsed = typeof text === "string" ? jsonIn(text) : undefined;
  // DuckDB's JSON allows NaN and trailing commas.
  return parsed === undefined ? text : parsed;
}
