import { expect, test } from "vitest";
import { quoted } from "../../../core/input/shell-token.js";
import { readCommandLine } from "./command-line.js";

const here = import.meta.dirname;

test.each([
  "2>/dev/null /bin/sh SCRIPT",
  "/bin/sh SCRIPT # it's the agent",
  "/bin/sh SCRIPT `pwd`/other.ts > command-line.ts",
  "`echo sh` SCRIPT",
  "A=$(/bin/sh SCRIPT) /bin/sh",
])("in %j only the script's path is made whole", (line) => {
  const naming = (path) => line.replace("SCRIPT", path);
  expect(readCommandLine(naming("'command-line.ts'"), here).line).toBe(
    naming(quoted(`${here}/command-line.ts`)),
  );
});
