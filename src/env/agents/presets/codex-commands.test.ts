import { expect, test } from "vitest";
import { readCodexCommand } from "./codex-commands.js";

const COMPUTED = 'for (const name of ["a", "b"]) await tools.exec_command({ cmd: "rm " + name });';

test.each([
  ["exec_command", '{"cmd":"ls -l"}', "ls -l"],
  ["write_stdin", '{"session_id":1,"chars":"rm a\\n"}', "rm a\n"],
  ["write_stdin", '{"session_id":1,"chars":""}', undefined],
  ["apply_patch", "*** Begin Patch", undefined],
  ["exec", 'await tools.exec_command({"cmd":"echo \\"a\\"\\nls"})', 'echo "a"\nls'],
  [
    "exec",
    "tools.exec_command({ cmd: 'a', tty: true }); tools.exec_command({ cmd: `b $HOME` })",
    "a\nb $HOME",
  ],
  ["exec", COMPUTED, COMPUTED],
  ["exec", "text(await tools.mcp__office__mail_list({}))", undefined],
])("%s %s", (name, written, line) => {
  expect(readCodexCommand({ type: "call", id: "1", name, arguments: written })).toBe(line);
});
