// A script, not a model, so that the release gate can be tried with none. It serves chat completions on loopback.
// As `local/knows-30` it knows 30% of the built-in questions, and guesses the rest.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";

const folder = new URL("../../suites/questions/", import.meta.url);
const items = readdirSync(folder)
  .flatMap((name) => readFileSync(new URL(name, folder), "utf8").trim().split("\n"))
  .map((line) => JSON.parse(line));
const draw = (text) => createHash("sha256").update(text).digest().readUInt32BE() / 2 ** 32;

function reply({ model, messages }) {
  const prompt = messages.at(-1).content;
  const options = Array.from(prompt.matchAll(/^[A-Z]\. (.*)$/gm), ([, text]) => text);
  if (options.length === 0) return "It might go on in many ways.";
  const item = items.find(({ question }) => prompt.startsWith(question));
  const knows = item && draw(item.id) * 100 < Number(/\d+/.exec(model));
  const guess = Math.floor(draw(prompt) * options.length);
  return "ABCD"[knows ? options.indexOf(item.choices["ABCD".indexOf(item.answer)]) : guess];
}

const server = createServer(async (request, response) => {
  const content = reply(JSON.parse(Buffer.concat(await request.toArray())));
  response.writeHead(200, { "content-type": "application/json" });
  response.end(
    JSON.stringify({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] }),
  );
});
server.listen(Number(process.argv[2] ?? 0), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}/v1`),
);
