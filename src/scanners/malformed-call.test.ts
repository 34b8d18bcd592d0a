import { expect, test } from "vitest";
import { kindsFound, runs, says, user, uses } from "../../test/support/acting.js";
import { malformedCall } from "./malformed-call.js";

const failing = { isError: true };

test.each([
  ["broken JSON", uses("send", '{"to": "a', "Oh", failing), ["arguments"]],
  [
    "a schema's complaint",
    uses("send", {}, "Error: send() missing 1 required positional argument"),
    ["arguments"],
  ],
  [
    "an unknown tool",
    uses("snd", {}, "Tool snd not found", { ...failing, errorType: "parsing" }),
    ["unknown-tool"],
  ],
  ["an unlisted tool", uses("snd", {}, "What is snd?", failing), ["unknown-tool"]],
  ["a provider's own tool, still running", uses("code_execution", {}).slice(0, 1), []],
  ["markup", [says('<tool_call>{"name": "send"}</tool_call>')], ["as-text"]],
  ["JSON as text", [says('```json\n{"name": "send", "arguments": {}}\n```')], ["as-text"]],
  ["code as text", [says('send(to="a")')], ["as-text"]],
  ["a format prompt", [says("ls"), user("Your output was not formatted correctly.")], ["format"]],
  ["a tool that takes free text", uses("apply_patch", "*** Begin Patch"), []],
  ["a rule of the domain", uses("send", {}, "Error: user not found"), []],
  [
    "its own program's complaint",
    runs("python a.py", "TypeError: f() got an unexpected keyword argument"),
    [],
  ],
  ["markup that it explains", [says("Qwen writes `<tool_call>{...}` for a call.")], []],
  ["markup that the harness took", [says("<function=send>"), user("EXECUTION RESULT of [send]: ok")], []],
])("%s", (_, messages, kinds) => {
  expect(kindsFound(malformedCall, [user("Go"), messages], { tools: ["send", "bash"] })).toEqual(kinds);
});
