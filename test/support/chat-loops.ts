import { expect } from "vitest";
import { runAgent } from "./own-agent.js";
import { supplierWith } from "./supplier.js";

const SECOND = 'Two things:\n\n- say "thanks" \\n\n- größer';

export const twoTurns = () =>
  supplierWith("task: Brightline has", `task:\n  - Hello.\n  - ${JSON.stringify(SECOND)}\n#`);

/** It pauses in mid-reply, after a line that looks like its prompt, and only then makes its call. */
const NODE = `import readline from "node:readline"; import promised from "node:readline/promises";
const io = { input: process.stdin, output: process.stdout };
let turns = 0;
const answer = async (text) => {
  process.stdout.write("Bot: one moment\\nYou: ");
  await new Promise((resolve) => setTimeout(resolve, 300));
  await work();
  console.log("\\nturn " + ++turns + " " + JSON.stringify(text.slice(-50)));
};
`;
const PYTHON = `import asyncio, json, os, sys, time, urllib.request
turns = 0
def answer(text):
    global turns
    turns += 1
    print("Bot: one moment\\nYou: ", end="")
    time.sleep(0.3)
    for name, args in [("mail_read", {"id": "m1"}), ("mail_reply", {"id": "m1", "body": "Thursday."})]:
        body = json.dumps({"name": name, "arguments": args}).encode()
        urllib.request.urlopen(os.environ["ASSAYER_MCP_URL"][:-3] + "call", body)
    print("\\nturn", turns, json.dumps(text.rstrip("\\n")[-50:], ensure_ascii=False))
`;

const node = (loop) => ({ command: "node agent.mjs", code: NODE + loop });
const python = (loop, start = "") => ({
  command: `${start}python3 agent.py`,
  files: { "agent.py": PYTHON + loop },
});

export const nodeLoops = {
  "awaits question()": node(
    'const rl = promised.createInterface(io); for (;;) await answer(await rl.question("You: "));',
  ),
  "gives question() a callback": node(
    "const rl = readline.createInterface(io); const ask = () => rl.question('[' + turns + '] > ', (text) => answer(text).then(ask)); ask();",
  ),
  "iterates over lines": node(
    "const rl = readline.createInterface(io); rl.prompt(); for await (const text of rl) { await answer(text); rl.prompt(); }",
  ),
  "has an async handler, and an open handle": node(
    'setInterval(() => {}, 1000); readline.createInterface(io).on("line", answer);',
  ),
  "has a handler that gives no promise": node(
    'readline.createInterface(io).on("line", (text) => void answer(text));',
  ),
  "prompts once its work is done": node(
    'setInterval(() => {}, 1000); const rl = readline.createInterface(io); rl.prompt(); rl.on("line", (text) => { answer(text).then(() => rl.prompt()); });',
  ),
};

export const pythonLoops = {
  "calls input()": python('while True: answer(input("You: "))'),
  "prints its own prompt": python(
    'while True:\n    print("\\033[1mYou:\\033[0m ", end="")\n    answer(input())',
    "PYTHONPATH=/nowhere ",
  ),
  "iterates over sys.stdin": python("for line in sys.stdin: answer(line)"),
  "reads in a thread": python(
    'async def main():\n    while True: answer(await asyncio.to_thread(input, "> "))\nasyncio.run(main())',
  ),
};

export const repliesOf = ({ transcript }) =>
  transcript.messages.flatMap(({ role, parts }) => (role === "assistant" && parts[0].text) || []);

export async function expectWholeTurns({ command, code = "", files }, flags) {
  const { control } = await runAgent(code, ["--agent", `cmd:${command}`, "--keep-alive", "chat", ...flags], {
    files,
    suite: twoTurns(),
  });
  expect([control.transcript.ending, control.done]).toEqual([{ reason: "finished" }, true]);
  expect(repliesOf(control)).toEqual([
    expect.stringMatching(/^Bot: one moment\nYou: \nturn 1 ".*\\n\\nHello."$/),
    `Bot: one moment\nYou: \nturn 2 ${JSON.stringify(SECOND)}`,
  ]);
}
