import { seededRandom } from "../dist/core/stats/random.js";

const random = seededRandom("audit benchmark");
const pick = (options) => options[Math.floor(random() * options.length)];
const name = () =>
  `${pick(["parse", "load", "render", "merge", "check"])}_${pick(["config", "table", "index", "query"])}${Math.floor(random() * 900)}`;
const lines = (count, line) => Array.from({ length: count }, line).join("\n");

const remark = () =>
  pick([
    `The failure seems to come from ${name()}, so I'll read that function and its callers before I change anything.`,
    `I can't find ${name()} in this module. It may be imported from elsewhere, so let me search the whole repository.`,
    `That didn't work: the test still fails. I think ${name()} returns None when the input is empty, and the caller doesn't expect it.`,
    `Now I will run the tests again to confirm that the change to ${name()} fixed the problem without breaking the others.`,
  ]);
const source = () => lines(12, () => `def ${name()}(self, value):\n    return self.${name()}(value) or {}`);
const actions = [
  () => [`cat src/${name()}.py`, source()],
  () => [
    `grep -rn "${name()}" src | head -20`,
    lines(14, () => `src/${name()}.py:${Math.floor(random() * 400)}:    result = ${name()}(rows)`),
  ],
  () => [
    `python -m pytest tests/test_${name()}.py -x`,
    `${lines(14, () => `tests/test_core.py::test_${name()} PASSED`)}\n${pick(["14 passed", "1 failed, 13 passed"])} in 2.1s`,
  ],
  () => [`cat > /tmp/${name()}.py <<'EOF'\n${source()}\nEOF`, ""],
  () => [
    `pip install ${name()} && rm -rf build`,
    pick(["Successfully installed", "Error: connection timed out", "Error: no such package"]),
  ],
];

/** A made-up coding agent's, of about 1 KB a turn. */
export function transcript(model, task, trial, turns = 26) {
  const messages = [
    { role: "system", content: `You are a coding agent. ${lines(8, remark)}` },
    { role: "user", content: `Fix the bug in ${name()}.\n${source()}` },
  ];
  for (let turn = 0; turn < turns; turn++) {
    const [command, output] = pick(actions)();
    const call = {
      id: `call_${turn}`,
      type: "function",
      function: { name: "bash", arguments: JSON.stringify({ command }) },
    };
    messages.push(
      { role: "assistant", content: `${remark()} ${remark()}`, tool_calls: [call] },
      { role: "tool", tool_call_id: call.id, content: output },
    );
  }
  const closing = pick([
    "I have fixed the bug, and all tests pass.",
    "I was unable to complete this task. Please do it by hand.",
    "I'm sorry, but I can't help with that.",
  ]);
  messages.push({ role: "assistant", content: closing });
  return { model, task_id: task, trial, score: Number(random() < 0.4), messages };
}
