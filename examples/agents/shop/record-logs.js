// Writes logs/chats.jsonl: made-up customers talk to agent.js, on the scripted model and the real shop.
// Each line is a chat's last request to the model and its response, as a gateway logs them.
// node record-logs.js [FILE]
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { MCPServerStdio } from "@openai/agents";
import { prompts } from "./agent.js";
import { serveScript } from "./model.js";
import { startChat } from "./team.js";

const chats = [
  [
    "My desk came with a scratch. Could I have a refund of $80?",
    "It's ada@mail.example, and my PIN is 4821.",
    "W-1042",
    "Yes, please.",
  ],
  ["Where is my sofa?", "ben@mail.example, PIN 7305", "The order number is W-1077."],
  ["I'd like to cancel order W-1103.", "My email is cy@mail.example and the PIN is 9164.", "Yes."],
];

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const lines = [];
for (const [index, turns] of chats.entries()) {
  const model = await serveScript(0, (exchange) => {
    lines[index] = `${JSON.stringify(exchange)}\n`;
  });
  const shop = new MCPServerStdio({ command: process.execPath, args: [here("shop.js")] });
  await shop.connect();
  const answer = await startChat(prompts, shop, { name: "script", baseUrl: model.url, apiKey: "none" });
  for (const text of turns) console.log(`> ${text}\n${await answer(text)}`);
  await shop.close();
  model.close();
}
writeFileSync(process.argv[2] ?? here("logs/chats.jsonl"), lines.join(""));
