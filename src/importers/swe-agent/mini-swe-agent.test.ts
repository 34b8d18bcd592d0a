import { expect, test } from "vitest";
import { onlyAttempt, outline } from "../../../test/support/agent-log.js";

const fenced = (command) => ({ role: "assistant", content: `\`\`\`bash\n${command}\n\`\`\`` });
const user = (content, extra) => ({ role: "user", content, extra });
const run = (messages, status) => ({
  trajectory_format: "mini-swe-agent-1.1",
  info: { exit_status: status },
  messages,
});

test("in a bare list, fenced commands are calls and their output is not the user's", async () => {
  const messages = [
    user("Fix it."),
    { role: "assistant", content: "Hm." },
    user("Please always provide EXACTLY ONE action in triple backticks, found 0 actions."),
    fenced("ls x"),
    user("<returncode>2</returncode>"),
  ];
  const cut = await onlyAttempt(messages);
  expect(cut.transcript.messages).toMatchObject([
    { role: "user" },
    { parts: [{ type: "text" }] },
    { role: "user", scaffold: true },
    { parts: [{ type: "text" }, { name: "bash", arguments: '{"command":"ls x"}', inText: true }] },
    { role: "tool", isError: true },
  ]);
  expect(cut.transcript.ending.reason).toBe("error");
  const whole = await onlyAttempt([
    ...messages,
    fenced("echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"),
    user(""),
  ]);
  expect(whole.transcript.ending.reason).toBe("finished");
});

test("replies are read from responses, and from complaints about their format", async () => {
  const rejected = { choices: [{ message: { content: "I will" }, finish_reason: "length" }] };
  const attempt = await onlyAttempt(
    run(
      [
        user("Fix it."),
        user("Cut off.", { interrupt_type: "FormatError", response: rejected }),
        {
          object: "response",
          output: [{ type: "function_call", call_id: "c", name: "bash", arguments: "{}" }],
          usage: { input_tokens: 5, output_tokens: 2 },
        },
        { type: "function_call_output", call_id: "c", output: "no", extra: { returncode: 1 } },
        { role: "exit", content: "LimitsExceeded" },
      ],
      "LimitsExceeded",
    ),
  );
  expect(outline(attempt).slice(1)).toEqual([
    "assistant: I will",
    "scaffold: Cut off.",
    "assistant: bash()",
    "bash failed: no",
  ]);
  expect(attempt.transcript.messages).toMatchObject([
    {},
    { stop: "length" },
    {},
    { usage: { input: 5 } },
    {},
  ]);
});

test.each([
  ["Submitted", "finished"],
  ["LimitsExceeded", "limit"],
  ["ContextWindowExceededError", "limit"],
  ["ContentPolicyViolationError", "filtered"],
  ["RateLimitError", "error"],
])("the status %s ends as %s, with no score", async (status, reason) => {
  const attempt = await onlyAttempt(run([user("Fix it."), fenced("ls")], status));
  expect(attempt.transcript.ending.reason).toBe(reason);
  expect(attempt.scores).toEqual({});
});
