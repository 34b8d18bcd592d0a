import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  type DuckDBConnection,
  DuckDBInstance,
  DuckDBTableFunction,
  type DuckDBType,
  type DuckDBValue,
  INTEGER,
  LIST,
  listValue,
  TIMESTAMP,
  timestampValue,
  VARCHAR,
} from "@duckdb/node-api";
import { parseTime } from "../../../core/input/dates.js";
import { errorMessage } from "../../../core/input/errors.js";
import type { StoredAudit } from "../stored-audit.js";
import { type ColumnType, type SqlTable, tables, type Value } from "./tables.js";

const CHUNK_ROWS = 2048;
const CHUNK_CHARACTERS = 4_000_000;

const types: Record<ColumnType, [DuckDBType, (value: NonNullable<Value>) => DuckDBValue]> = {
  VARCHAR: [VARCHAR, String],
  INTEGER: [INTEGER, Number],
  BIGINT: [BIGINT, (value) => BigInt(Math.round(Number(value)))],
  DOUBLE: [DOUBLE, Number],
  BOOLEAN: [BOOLEAN, Boolean],
  JSON: [VARCHAR, (value) => JSON.stringify(value, (_, v) => (typeof v === "string" ? v.toWellFormed() : v))],
  "VARCHAR[]": [LIST(VARCHAR), (value) => listValue(value as string[])],
  TIMESTAMP: [TIMESTAMP, (value) => toTimestamp(String(value))],
};

/** In UTC. A time with no zone is left as it stands. */
function toTimestamp(time: string): DuckDBValue {
  const milliseconds = parseTime(time);
  return milliseconds === undefined ? null : timestampValue(BigInt(milliseconds) * 1000n);
}

/**
 * A database whose tables are views that stream from the audit. It reaches no file but `writable` and
 * those in `scratch`, where it keeps what doesn't fit in memory.
 */
export async function openDatabase(
  audit: StoredAudit,
  scratch: string,
  writable?: string,
): Promise<DuckDBInstance> {
  const instance = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    memory_limit: "512MB",
    threads: "2",
    temp_directory: scratch,
  });
  const connection = await instance.connect();
  for (const table of tables) await addView(connection, audit, table);
  if (writable !== undefined) await connection.run(`SET allowed_paths = [${sqlText(writable)}]`);
  await connection.run("SET enable_external_access = false; SET lock_configuration = true");
  connection.closeSync();
  return instance;
}

export function sqlText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

interface Scan {
  rows: Iterator<Value[]>;
  columnTypes: ColumnType[];
}

async function addView(connection: DuckDBConnection, audit: StoredAudit, table: SqlTable): Promise<void> {
  connection.registerTableFunction(
    DuckDBTableFunction.create({
      name: `scan_${table.name}`,
      supportsProjectionPushdown: true,
      bindFunction(info) {
        for (const { name, type } of table.columns) info.addResultColumn(name, types[type][0]);
        // A join holds its smaller side in memory, so it needs to know which that is.
        info.setCardinality(table.size(audit), false);
      },
      initFunction(info) {
        const positions = info.getColumnIndexes();
        const columnTypes = positions.map((at) => table.columns[at]?.type ?? "BIGINT");
        info.setInitData({ rows: table.rows(audit, positions), columnTypes } satisfies Scan);
      },
      mainFunction(info, output) {
        try {
          const rows = nextChunk(info.initData as Scan);
          output.rowCount = rows.length;
          if (rows.length > 0) output.setRows(rows);
        } catch (error) {
          info.setError(`${audit.folder}: can't read the run: ${errorMessage(error)}`);
        }
      },
    }),
  );
  const columns = table.columns.map(({ name, type }) => `"${name}"::${type} AS "${name}"`);
  await connection.run(`CREATE VIEW ${table.name} AS SELECT ${columns.join(", ")} FROM scan_${table.name}()`);
}

function nextChunk({ rows, columnTypes }: Scan): DuckDBValue[][] {
  const chunk: DuckDBValue[][] = [];
  let characters = 0;
  while (chunk.length < CHUNK_ROWS && characters < CHUNK_CHARACTERS) {
    const next = rows.next();
    if (next.done) break;
    chunk.push(
      columnTypes.map((type, column) => {
        const value = next.value[column];
        if (typeof value === "string") characters += value.length;
        return value === null || value === undefined ? null : types[type][1](value);
      }),
    );
  }
  return chunk;
}
