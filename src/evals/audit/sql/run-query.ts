import { type DuckDBConnection, type DuckDBResult, type Json, StatementType } from "@duckdb/node-api";
import { errorMessage, InputError } from "../../../core/input/errors.js";
import { type Cell, csvLine } from "../../../core/store/csv.js";
import type { ExportFile } from "../../../core/store/export-file.js";
import type { StoredAudit } from "../stored-audit.js";
import { openDatabase, sqlText } from "./database.js";
import { parsedJson, plainValue } from "./plain-values.js";
import { tables } from "./tables.js";

const MOST_CHARACTERS = 200_000_000;
// What a row and each of its values add to the printed JSON, roughly.
const OVERHEAD = 12;

// A PIVOT is several statements in one.
const READING = [StatementType.SELECT, StatementType.EXPLAIN, StatementType.MULTI];

interface Outputs {
  csv?: ExportFile;
  parquet?: ExportFile;
  maxRows: number;
  scratch: string;
  timeout: number;
}

export interface QueryResult {
  columns: { name: string; type: string }[];
  /** All the rows that the query gave, which may be more than `rows` holds. */
  count: number;
  rows: Record<string, unknown>[];
}

export async function runQuery(audit: StoredAudit, query: string, outputs: Outputs): Promise<QueryResult> {
  const { parquet, scratch, timeout } = outputs;
  const database = await openDatabase(audit, scratch, parquet?.draft);
  const connection = await database.connect();
  const deadline = performance.now() + timeout * 1000;
  const findStop = (): InputError | undefined => {
    if (performance.now() < deadline) return undefined;
    return new InputError(`The query ran for over ${timeout} s. Narrow it, or raise --timeout.`);
  };
  // Again and again, since an interruption that falls between two statements is forgotten.
  const watch = setInterval(() => findStop() && connection.interrupt(), 100);
  const answer = async (): Promise<QueryResult> => {
    await checkIsQuery(connection, query);
    if (!parquet) return collect(await connection.stream(query), outputs);
    // The query runs once, so that the file and the rows agree even if it is random.
    const draft = sqlText(parquet.draft);
    const inner = query.replace(/;\s*(?:--[^'"\n]*\s*)?$/, "");
    parquet.append("");
    await connection.run(
      `COPY (FROM (\n${inner}\n)) TO ${draft} (FORMAT parquet, ROW_GROUP_SIZE 16384, USE_TMP_FILE false)`,
    );
    return collect(await connection.stream(`FROM read_parquet(${draft})`), outputs);
  };
  try {
    const whole = await answer();
    // A stream that is interrupted just ends, as if it had no more rows.
    const stop = findStop();
    if (stop) throw stop;
    return whole;
  } catch (error) {
    throw findStop() ?? (error instanceof InputError ? error : queryError(errorMessage(error)));
  } finally {
    clearInterval(watch);
    connection.closeSync();
    database.closeSync();
  }
}

async function checkIsQuery(connection: DuckDBConnection, query: string): Promise<void> {
  if (query.replace(/--.*|[\s;]/g, "") === "") throw queryError("it is empty");
  const statements = await connection.extractStatements(query);
  if (statements.count > 1) throw queryError("give one query at a time");
  const { statementType } = await statements.prepare(0);
  if (!READING.includes(statementType)) throw queryError("a run can only be read, with SELECT");
}

async function collect(result: DuckDBResult, { csv, maxRows }: Outputs): Promise<QueryResult> {
  const names = result.deduplicatedColumnNames();
  const columns = names.map((name, at) => ({
    name,
    type: result.columnType(at).alias ?? String(result.columnType(at)),
  }));
  const rows: QueryResult["rows"] = [];
  let count = 0;
  let characters = 0;
  csv?.append(csvLine(names));
  for await (const chunk of result) {
    count += chunk.rowCount;
    const values = csv || rows.length < maxRows ? chunk.convertRows(plainValue) : [];
    // The garbage collector can't see how large a chunk is, and would let gigabytes pile up.
    chunk.reset();
    csv?.append(values.map((row) => csvLine(row.map(toCell))).join(""));
    for (const row of values.slice(0, maxRows - rows.length)) {
      const object = Object.fromEntries(
        columns.map(({ name, type }, at) => [
          name,
          type === "JSON" ? parsedJson(row[at] ?? null) : (row[at] ?? null),
        ]),
      );
      characters += JSON.stringify(object).length + OVERHEAD * (names.length + 1);
      rows.push(object);
    }
    if (characters > MOST_CHARACTERS)
      throw new InputError(
        "The result is over 200 MB. Add a LIMIT, or write it out with --csv or --parquet.",
      );
  }
  return { columns, count, rows };
}

function toCell(value: Json): Cell {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}

function queryError(cause: string): InputError {
  if (cause.includes("Permission Error"))
    return new InputError(
      `The query failed: it can reach no file. Write its rows with --csv or --parquet.\n${cause}`,
    );
  if (cause.startsWith("IO Error")) return new InputError(cause.trim());
  const list = tables.map(
    ({ name, columns }) => `  ${name}: ${columns.map((column) => column.name).join(", ")}`,
  );
  return new InputError(
    [`The query failed: ${cause.trim()}`, "", "The tables and their columns:", ...list].join("\n"),
  );
}
