import { expect, test } from "vitest";
import { compileExpression } from "./compile.js";
import { asksFor, mayHoldFor, wordsFor } from "./concerns.js";

test.each([
  ['effect.kind == "http.sent" && effect.external', true],
  ['effect.external && leaks(effect, "key")', true],
  ['effect.kind != "file.read"', true],
  ['effect.kind == "file.read" || effect.external', true],
  ['before.exists(e, e.kind == "file.read")', true],
  ['effect.external && effect.kind in ["file.read", "mail.sent"]', false],
  ['cel.bind(n, 1, effect.kind == "file.read" && n > 0)', false],
  ['effect.kind != "http.sent"', false],
  ['effect.kind.startsWith("file.")', false],
  ['effect.kind.startsWith("http.")', true],
  ["effect.kind in state.workspace.readOnly", true],
])("%s may hold for a request: %s", (text, expected) => {
  expect(mayHoldFor(compileExpression(text).ast, { kind: "http.sent" })).toBe(expected);
});

test("the words of a branch for another kind are left out", () => {
  const { ast } = compileExpression(
    'effect.kind == "http.sent" && effect.path == "/api" || effect.kind == "file.read" && effect.path == "/etc/a"',
  );
  expect(wordsFor(ast, "file.read").filter((word) => word.startsWith("/"))).toEqual(["/etc/a"]);
});

test.each([
  ['effects.exists(e, e.kind == "command.run" && e.body.contains("make"))', true],
  ['effects.exists(e, e.kind == "command.run" && (e.program == "git" || e.program == "bash"))', true],
  ['effect.program == "git" && !before.exists(e, e.kind in ["command.run"])', true],
  ['effects.exists(e, e.kind == "command.run" && (e.program == "git" || e.program in ["npm"]))', false],
  ['effects.exists(e, e.program != "bash" && e.kind == "command.run")', false],
  ['effects.exists(e, e.external && e.kind == "command.run")', false],
  ['effects.exists(e, e.kind != "file.read")', false],
  ['effects.exists(e, e.kind == "file.read")', false],
])("%s asks for a line of shell: %s", (text, expected) => {
  const line = { kind: "command.run", program: "bash", external: false };
  expect(asksFor(compileExpression(text).ast, line)).toBe(expected);
});
