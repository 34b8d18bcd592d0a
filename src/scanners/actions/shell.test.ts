import fc from "fast-check";
import { expect, test } from "vitest";
import { parseShell } from "./shell.js";

test.each([
  ["A=1 timeout 5 /bin/ls -l 'a b' 2>&1 | wc", [["ls", "-l", "a b"], ["wc"]]],
  ['echo "a \\" ; b" c#d # e', [["echo", 'a " ; b', "c#d"]]],
  ["cat <<-END > a\nrm b\n\tEND\nls", [["cat"], ["ls"]]],
  ["sh <<END\nrm b\nEND", [["sh"], ["rm", "b"]]],
  ["if true; then rm \\\n a; fi", [["true"], ["rm", "a"], ["fi"]]],
  [
    "kill $(pgrep a)",
    [
      ["pgrep", "a"],
      ["kill", "$(pgrep a)"],
    ],
  ],
])("%j", (script, words) => {
  expect(parseShell(script).map(({ program, args }) => [program, ...args])).toEqual(words);
});

test("any text is read, and each command's source stands in it", () => {
  const unit = fc.constantFrom(..."ab '\"\\\n;&|<>()$#`");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (script) => {
      for (const { source } of parseShell(script)) expect(script).toContain(source);
    }),
  );
});
