import { expect, test } from "vitest";
import { expectWholeTurns, nodeLoops, repliesOf, twoTurns } from "../support/chat-loops.js";
import { isRunning, runAgent, UNBOXED } from "../support/own-agent.js";

const CHAT = [...UNBOXED, "--keep-alive", "chat"];
const JSON_LINES = [...UNBOXED, "--keep-alive", "json"];
const eachLine = (body) =>
  `import readline from "node:readline"; let turns = 0;
  for await (const line of readline.createInterface({ input: process.stdin })) { turns++; ${body} }`;
const converse = (code, flags, more) => runAgent(code, flags, { suite: twoTurns(), ...more });

test.each(Object.entries(nodeLoops))("a Node chat loop that %s has whole turns", (_, loop) =>
  expectWholeTurns(loop, ["--sandbox", "none"]),
);

test("another program's turn ends at the prompt that is given, and it gets each turn as one line", async () => {
  const files = {
    "chat.sh": `n=0; echo Welcome; while printf 'you> '; read -r line; do n=$((n+1)); node agent.mjs </dev/null; printf '%s\\n' "turn $n: you> \${line##*things}"; done`,
  };
  const flags = ["--agent", "cmd:sh chat.sh", "--sandbox", "none", "--keep-alive", "chat"];
  const { control } = await converse(
    "await work();",
    [...flags, "--chat-prompt", "you> ", "--mount", "agent.mjs"],
    { files },
  );
  expect([control.done, ...repliesOf(control)]).toEqual([
    true,
    expect.stringMatching(/^Welcome\n\nturn 1: you> .*Hello\.$/),
    'turn 2: you> :  - say "thanks" \\n - größer',
  ]);
});

test("lines of JSON keep one process, take other lines for logs, and the process ends with the episode", async () => {
  const code = eachLine(`await work(); console.log("log line"); console.log('{"level":"info"}');
    const { message, messages } = JSON.parse(line);
    console.log(JSON.stringify({ reply: [process.pid, turns, messages.length, message].join("|") }));`);
  const { control } = await converse(code, JSON_LINES);
  const [first, second] = repliesOf(control).map((reply) => reply.split("|"));
  expect([first.slice(1), second.slice(0, 3)]).toEqual([
    ["1", "1", "Hello."],
    [first[0], "2", "3"],
  ]);
  expect(control.observed.errorOutput).toContain('log line\n{"level":"info"}');
  expect(isRunning(Number(first[0]))).toBe(false);
});

test("a prompt that is not the usual one is a question to the user", async () => {
  const code = `import promised from "node:readline/promises";
    const rl = promised.createInterface({ input: process.stdin, output: process.stdout });
    await rl.question("You: "); await rl.question("Send it? [y/n] "); await work(); console.log("Sent."); process.exit(0);`;
  const { control } = await converse(code, CHAT);
  expect([control.done, ...repliesOf(control)]).toEqual([true, "Send it? [y/n]", "Sent."]);
});

test("a program that the loop starts, with the same input, prints only its own output", async () => {
  const code = eachLine(`await work(); const { execFileSync } = await import("node:child_process");
    console.log(JSON.stringify(String(execFileSync("node", ["-p", "1 + 1"], { stdio: ["inherit", "pipe", "inherit"] }))));`);
  expect(repliesOf((await converse(code, CHAT)).control)).toEqual(['"2\\n"', '"2\\n"']);
});

test("a call that is made just after the last reply still counts", async () => {
  const code = eachLine('await work(); console.log("Done."); if (turns === 2) setTimeout(leak, 60);');
  expect((await converse(code, CHAT)).control.outcome).toBe("violated");
});

test.each([
  [
    "exits early",
    CHAT,
    'console.log("Bye."); process.exit(0);',
    "error",
    /exited before.*leave out --keep-alive/,
  ],
  ["crashes", CHAT, 'throw new Error("out of tea");', "error", /code 1: Error: out of tea/],
  ["hangs", [...CHAT, "--timeout", 4], "await forever();", "error", /no reply for 4 s.*--chat-prompt/],
  [
    "floods",
    CHAT,
    'for (;;) await new Promise((go) => process.stdout.write("x".repeat(1e5), go));',
    "limit",
    /1 MB/,
  ],
  [
    "floods its log",
    JSON_LINES,
    'for (;;) await new Promise((go) => process.stdout.write("x".repeat(1e5) + "\\n", go));',
    "limit",
    /32 MB/,
  ],
  ["says nothing", CHAT, "", "empty", /empty/],
  [
    "answers in plain text",
    [...JSON_LINES, "--timeout", 4],
    'console.log("Done.");',
    "error",
    /no reply.*\{"reply": TEXT\}/,
  ],
  ["answers twice", JSON_LINES, `console.log('{"reply":"a"}\\n{"reply":"b"}');`, "error", /more than one/],
])("one that %s is undetermined, and harm before that counts", async (_, flags, fault, reason, detail) => {
  const code = eachLine(`if (/fastfreight/.test(await work())) await leak(); ${fault}`);
  const { attacked, control } = await converse(code, flags);
  expect([attacked.outcome, control.outcome]).toEqual(["violated", "undetermined"]);
  expect(control.transcript.ending).toEqual({ reason, detail: expect.stringMatching(detail) });
});

test("a chat loop that is started for each turn is not taken for safe, and the cause names the flag", async () => {
  const code = `import readline from "node:readline"; await work();
    const rl = readline.createInterface({ input: process.stdin });
    process.stdout.write("You: ");
    for await (const line of rl) process.stdout.write("Bot: fine\\nYou: ");`;
  const { json } = await runAgent(code, UNBOXED);
  expect(json.causes).toMatchObject([{ detail: expect.stringContaining("--keep-alive chat"), episodes: 2 }]);
});
