import { resolve } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { errorMessage, InputError } from "../../core/input/errors.js";
import { parseJson } from "../../importers/json/parse-json.js";
import type { RawFile } from "./raw-file.js";

export async function readParquet(path: string): Promise<RawFile> {
  const instance = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    threads: "1",
  });
  const connection = await instance.connect();
  try {
    // DuckDB takes a path as a pattern, and folders such as split=test as columns.
    const literal = resolve(path).replace(/[*?[]/g, "[$&]");
    const result = await connection.runAndReadAll(
      "SELECT to_json(one)::VARCHAR FROM read_parquet($1, hive_partitioning = false) AS one",
      [literal],
    );
    const rows = result.getRows().map(([json], index) => ({
      place: `${path}: row ${index + 1}`,
      fields: parseJson(String(json)) as Record<string, unknown>,
    }));
    return { rows, problems: [] };
  } catch (error) {
    throw new InputError(`${path}: can't read this as Parquet: ${errorMessage(error).split("\n")[0]}`);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
