// Writes chat records as an Inspect `.eval` file: a zip of zstd members, with an event for each model and tool call.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { inScratch } from "./measure-command.js";

const ZSTD = 93;
const timestamp = "2025-01-01T00:00:00+00:00";
const tools = [{ name: "bash", description: "Run a command.", parameters: { type: "object" } }];

function messageOf({ role, content, tool_calls, tool_call_id }, index) {
  const calls = tool_calls?.map(({ id, function: { name, arguments: json } }) => ({
    id,
    function: name,
    arguments: JSON.parse(json),
  }));
  return {
    id: `m${index}`,
    role,
    content,
    tool_calls: calls,
    tool_call_id,
    function: tool_call_id && "bash",
  };
}

/** As in recent versions, model events point into a pool, and don't each repeat the history. */
function sampleOf({ model, task_id, trial, score, messages: chat }) {
  const messages = chat.map(messageOf);
  const events = messages.flatMap((message, index) => {
    const { role, tool_call_id: id, content: result } = message;
    if (role === "tool")
      return { event: "tool", timestamp, ...messages[index - 1].tool_calls[0], id, result };
    if (role !== "assistant") return [];
    const usage = { input_tokens: 150 * index, output_tokens: 90, total_tokens: 150 * index + 90 };
    const output = { model, choices: [{ message, stop_reason: "stop" }], usage };
    return { event: "model", timestamp, model, input: [], input_refs: [[0, index]], tools, output };
  });
  const scores = { tests: { value: score ? "C" : "I" } };
  return { id: task_id, epoch: trial + 1, messages, scores, events, events_data: { messages } };
}

/** Each field is `[bytes, value]`, little-endian. */
function fields(...list) {
  return Buffer.concat(
    list.map(([length, value]) => {
      const bytes = Buffer.alloc(length);
      bytes.writeUIntLE(value, 0, Math.min(length, 6));
      return bytes;
    }),
  );
}

/** Node 20 can't write zstd, so this needs the `zstd` command. */
function compressed(contents) {
  return inScratch((folder) => {
    for (const [index, bytes] of contents.entries()) writeFileSync(join(folder, String(index)), bytes);
    execFileSync("zstd", ["-qr", "--no-content-size", "--no-check", folder]);
    return contents.map((_, index) => readFileSync(join(folder, `${index}.zst`)));
  });
}

function zip(members) {
  const contents = members.map(([, value]) => Buffer.from(JSON.stringify(value)));
  const [body, directory] = [[], []];
  let offset = 0;
  for (const [index, packed] of compressed(contents).entries()) {
    const [name, bytes] = [Buffer.from(members[index][0]), contents[index]];
    const sizes = fields([4, crc32(bytes)], [4, packed.length], [4, bytes.length], [2, name.length], [2, 0]);
    const shared = Buffer.concat([fields([2, 63], [2, 0], [2, ZSTD], [4, 0]), sizes]);
    directory.push(fields([4, 0x02014b50], [2, 63]), shared, fields([10, 0], [4, offset]), name);
    body.push(Buffer.concat([fields([4, 0x04034b50]), shared, name, packed]));
    offset += body.at(-1).length;
  }
  const [listing, count] = [Buffer.concat(directory), [2, members.length]];
  const end = fields([4, 0x06054b50], [4, 0], count, count, [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...body, listing, end]);
}

export function inspectLog(records) {
  const header = { version: 2, status: "success", eval: { task: "bugs", model: records[0].model } };
  const samples = records.map(sampleOf).map((each) => [`samples/${each.id}_epoch_${each.epoch}.json`, each]);
  return zip([...samples, ["header.json", header]]);
}
