import {
  DuckDBDecimalValue,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";

/** Numbers are plain numbers, except whole ones too large to stay exact. JSON columns are parsed. */
export const plainValue: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof DuckDBDecimalValue) return Number(value.toString());
  if (typeof value === "string" && type.alias === "JSON") return parsed(value);
  return JsonDuckDBValueConverter(value, type, converter);
};

function parsed(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    // DuckDB's JSON allows NaN and trailing commas.
    return text;
  }
}
