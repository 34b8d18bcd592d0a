import {
  DuckDBDecimalValue,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";

/** Numbers are plain numbers, except whole ones too large to stay exact. */
export const plainValue: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof DuckDBDecimalValue) return Number(value.toString());
  return JsonDuckDBValueConverter(value, type, converter);
};

export function parsedJson(text: Json): Json {
  if (typeof text !== "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    // DuckDB's JSON allows NaN and trailing commas.
    return text;
  }
}
