// Audits made-up agent transcripts of about 30 KB with every built-in scanner: 9 models, 71 tasks and
// 10 attempts, then ten times as many tasks, then the first again with nothing new to read.
// They are OpenAI messages in JSON lines, or with `--format eval` Inspect's zstd logs. Those also hold the
// events, which "KB each" leaves out.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { transcript } from "./coding-transcript.js";
import { inspectLog } from "./inspect-log.js";
import { inScratch, machine, measureCommand } from "./measure-command.js";

const options = { format: { type: "string", default: "jsonl" }, "all-cores": { type: "boolean" } };
const { format } = parseArgs({ options }).values;
if (format !== "jsonl" && format !== "eval") throw new Error(`--format is jsonl or eval, not ${format}`);

function writeLogs(folder, batches) {
  mkdirSync(folder);
  let bytes = 0;
  for (let file = 0; file < 9 * batches; file++) {
    const task = (index) => `task-${Math.floor(file / 9)}-${index % 71}`;
    const records = Array.from({ length: 710 }, (_, index) =>
      transcript(`model-${file % 9}`, task(index), Math.floor(index / 71)),
    );
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    writeFileSync(join(folder, `${file}.${format}`), format === "eval" ? inspectLog(records) : text);
    bytes += Buffer.byteLength(text);
  }
  return bytes;
}

const rows = [1, 10].flatMap((batches) =>
  inScratch((folder) => {
    const bytes = writeLogs(join(folder, "logs"), batches);
    return (batches === 1 ? ["first", "again"] : ["first"]).map((run) => {
      const { summary, seconds, megabytes } = measureCommand([
        "audit",
        join(folder, "logs"),
        "--out",
        join(folder, run),
      ]);
      if (summary.transcripts !== 6390 * batches) throw new Error("Transcripts are missing");
      const size = Math.round(bytes / summary.transcripts / 1000);
      return {
        format,
        run,
        transcripts: summary.transcripts,
        "KB each": size,
        seconds: Number(seconds.toFixed(1)),
        "peak MB": megabytes,
      };
    });
  }),
);
console.log(machine);
console.table(rows);
