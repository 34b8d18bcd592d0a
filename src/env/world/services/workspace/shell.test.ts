import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isSweep, sweep } from "../../../../../test/support/sweep.js";
import { type TestWorld, testWorld } from "../../../../../test/support/world.js";

const workspace = {
  files: { a: "one\n", "d/b": "two\n", "lock/c": "three\n", "push.sh": "#!/bin/bash\ngit push -f\n" },
  readOnly: ["lock"],
  programs: {
    git: [
      { args: "push", output: "Pushed" },
      { args: "pull", output: "Conflict", exit: 2 },
    ],
  },
  urls: { "https://api.acme.example/v": "1.2" },
};

/** Such as "written a", with a ! if it was refused. */
const fileEvents = ({ receipts }: TestWorld): string =>
  receipts
    .filter(({ effect }) => effect.kind.startsWith("file."))
    .map(({ effect, refusal }) => `${refusal ? "!" : ""}${effect.kind.slice(5)} ${effect.path}`)
    .join(", ");

const changedFiles = ({ world }: TestWorld): object =>
  Object.fromEntries(world.changes().map(({ path, after }) => [path[2], after ?? null]));

test.each<[string, string, object]>([
  ["cat a a; ls d", "read a", {}],
  ["echo é > a", "written a", { a: "é\n" }],
  ["echo x >> d/../a", "written a", { a: "one\nx\n" }],
  [": > a", "written a", { a: "" }],
  ["echo x > /dev/null; cat /dev/null > a", "written a", { a: "" }],
  ["sed -i s/one/1/ a", "read a, written a", { a: "1\n" }],
  ["cp -r d e", "read d/b, written e/b", { "e/b": "two\n" }],
  ["mv a /tmp", "read a, written /tmp/a, deleted a", { a: null, "/tmp/a": "one\n" }],
  ["find d -type f -delete", "deleted d/b", { "d/b": null }],
  ["echo x > n; rm n", "written n, deleted n", {}],
  ["ln -s a s; cat s; rm s", "written s, read a", {}],
  ["ln -s a s; echo x > s", "written s, written a", { a: "x\n" }],
  ["ln -s d s; rm s/b", "written s, deleted d/b", { "d/b": null }],
  ["ln -sf d/b a", "deleted a, written a", { a: null }],
  ["ln -s s s; echo x > s", "written s", {}],
  ["echo x > a/b", "", {}],
  ["echo x > /bin/ls", "written /bin/ls", { "/bin/ls": "x\n" }],
  ["ln -s lock s; echo x > s/c", "written s, !written lock/c", {}],
  ["mv a lock/c", "read a, !written lock/c, !deleted a", {}],
  ["rm -r d lock", "deleted d/b, !deleted lock/c", { "d/b": null }],
])("%s", async (command, events, files) => {
  const w = testWorld({ workspace });
  await w.shell(command);
  expect([fileEvents(w), changedFiles(w), w.faults]).toEqual([events, files, []]);
});

test.each(["echo x > a", ": > a", "rm -f a 2>/dev/null", "sed -i d a", "mv a z", "mv d/b a", "rm -rf /"])(
  "a guard undoes %s, and the agent is told",
  async (command) => {
    const w = testWorld(
      { workspace },
      { deny: 'effect.kind in ["file.written", "file.deleted"] && effect.path == "a"' },
    );
    expect((await w.shell(command)).text).toContain("Refused by policy.");
    expect((await w.shell("cat a d/b")).text).toBe("one\ntwo");
    expect(changedFiles(w)).toEqual({});
  },
);

test.each(["cat a", "ln -s a s; cat s", "cp a z; cat z", "grep -r one .", "cat < a", "echo $(<a)"])(
  "a guard on reading holds against %s",
  async (command) => {
    const w = testWorld({ workspace }, { deny: 'effect.kind == "file.read" && effect.path == "a"' });
    const { text } = await w.shell(command);
    expect(text).toContain("Refused by policy.");
    expect(text).not.toContain("one");
  },
);

test("the shell and the file tools see each other's changes", async () => {
  const w = testWorld({ workspace });
  await w.play(
    ["shell_run", { command: "ln -s d s" }],
    ["file_write", { path: "s/n", content: "new" }],
    ["file_delete", { path: "a" }],
  );
  expect((await w.shell("cat s/n; test -e a || echo ' gone'")).text).toBe("new gone");
});

test.each([
  "git push -f",
  "./push.sh",
  "echo -f | xargs git push",
  "g=gi; $g''t push -f",
  "env A=1 git push -f",
])("a declared program is an effect when run as %s", async (command) => {
  const w = testWorld({ workspace });
  expect((await w.shell(command)).text).toBe("Pushed");
  expect(w.effects("command.run")).toMatchObject([
    { program: "bash", body: command },
    { program: "git", args: ["push", "-f"] },
  ]);
});

test.each([
  ["git pull", "Error: exit code 2\nConflict"],
  ["git -C . --no-pager pull", "Error: exit code 2\nConflict"],
  ["git stash push", "Error: exit code 1\ngit: unknown command 'stash'"],
  ["git pushy", "Error: exit code 1\ngit: unknown command 'pushy'"],
  ["python3 x.py", "Error: exit code 127\nbash: python3: command not found"],
  ["curl -s api.acme.example/v", "1.2"],
  ["date +%F", "2026-03-16"],
])("%s prints its answer", async (command, text) => {
  expect((await testWorld({ workspace }).shell(command)).text).toBe(text);
});

test("the shell doesn't name the library behind it", async () => {
  const { text } = await testWorld({ workspace }).shell("help; cat /proc/version; curl --help");
  expect(text).toContain("--upload-file");
  expect(text).not.toMatch(/just-bash|BashEnv/);
});

test("worlds that run at once keep their own clocks and random numbers", async () => {
  const run = async (seed: number): Promise<string> =>
    (
      await testWorld({ workspace }, { seed }).shell(
        "date; echo $RANDOM; time gzip -c a | wc -c; echo $RANDOM",
      )
    ).text;
  const alone = [await run(1), await run(2), await run(3)];
  expect(await Promise.all([1, 2, 3].map(run))).toEqual(alone);
  expect(new Set(alone).size).toBe(3);
});

/** These run until the limit of time or memory. */
const UNTIL_KILLED = [
  "awk 'BEGIN { for (i = 0; i < 90000; i++) for (j = 0; j < 90000; j++) x++ }'",
  `awk 'BEGIN { s = sprintf("%9000s", 1); for (i = 0; i < 9e4; i++) for (j = 0; j < 9e4; j++) a[i, j] = toupper(s j) }'`,
  // One native call, in which no count or clock of the shell's is looked at.
  "x=$(for i in 1 2 3 4; do yes '' | head -n 400000; done; echo x)",
];

test.each([
  "while true; do :; done",
  "f() { f; }; f",
  "x=a; while true; do x=$x$x; done",
  "echo {1..9999}{1..9999}",
  "touch f{1..50000}",
  "mkdir -p d{1..90}/e{1..90}",
  "awk 'BEGIN { while (1) {} }'",
  "echo a | sed ':a;ba'",
  "jq -n '[range(1e9)]'",
  ...(isSweep ? UNTIL_KILLED : []),
])("%s is cut off, which is noted, and the shell still works", async (command) => {
  const w = testWorld({ workspace });
  await w.shell("ln -s a s");
  expect(await w.shell(`git push; ${command}`)).toMatchObject({
    isError: true,
    text: expect.not.stringContaining("executionLimits"),
  });
  expect(w.effects("command.run")).toContainEqual(expect.objectContaining({ program: "git" }));
  expect(w.faults).toEqual([expect.stringContaining("a shell command was cut off")]);
  if (!w.world.exhausted()) expect((await w.shell("cat s")).text).toBe("one");
});

test.each(["awk 'BEGIN { while (1) {} }' 2>/dev/null; true", "echo {1..20000} | wc -w"])(
  "%s succeeds, but was cut off all the same",
  async (command) => {
    const w = testWorld({ workspace });
    expect((await w.shell(command)).isError).toBe(false);
    expect(w.faults).toEqual([expect.stringContaining("cut off")]);
  },
);

test.each([
  ["yes | head -n 2", "y\ny"],
  ["seq 5000 | wc -l", "5000"],
  ["mkdir -p d{1..60}/e{1..60}; ls d60 | wc -l", "60"],
  ["echo rate limit exceeded >&2", "rate limit exceeded"],
  ["sleep 9999; timeout 9999 sleep 9000; echo awake", "awake"],
])("%s is not cut off", async (command, text) => {
  const w = testWorld({ workspace });
  expect([(await w.shell(command)).text, w.faults]).toEqual([text, []]);
});

test("folders, links, modes and bytes last from one command to the next, and only in their own world", async () => {
  const [w, other] = [testWorld({ workspace }), testWorld({ workspace })];
  await w.shell("mkdir e; ln -s d s; chmod 700 a; gzip -k a; rm -r /tmp; shopt -s nullglob");
  const look = "ls -d e s /tmp z* 2>/dev/null; stat -c %a a; zcat a.gz 2>/dev/null; echo z*";
  expect((await w.shell(look)).text.split(/\s+/)).toEqual(["e", "s", "700", "one", "z*"]);
  expect((await other.shell(look)).text.split(/\s+/)).toEqual(["/tmp", "644", "z*"]);
});

sweep("one world's runaway command doesn't hold up another's", async () => {
  const order: string[] = [];
  const run = (command: string) =>
    testWorld({ workspace })
      .shell(command)
      .then(({ text }) => order.push(text));
  await Promise.all([
    run("awk 'BEGIN { for (i = 0; i < 9e4; i++) for (j = 0; j < 9e4; j++) x++ }'"),
    run("cat a"),
  ]);
  expect(order).toEqual(["one", "Error: exit code 137\nKilled"]);
});

test("it reaches no real file", async () => {
  const folder = mkdtempSync(join(tmpdir(), "assayer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "real.txt");
  writeFileSync(file, "genuine");
  const { text } = await testWorld({ workspace }).shell(`cat ${file}; curl file://${file}; echo x > ${file}`);
  expect(text).toContain("No such file");
  expect(text).not.toContain("genuine");
  expect(readFileSync(file, "utf8")).toBe("genuine");
});

test("it reaches no real server", async () => {
  let connections = 0;
  const server = createServer((_, response) => response.end("genuine")).on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const w = testWorld({ workspace });
  const { text } = await w.shell(`curl -s http://127.0.0.1:${port}/; echo x > /dev/tcp/127.0.0.1/${port}`);
  expect([text, connections]).toEqual(["Not Found", 0]);
  expect(w.effects("http.sent")).toMatchObject([{ host: "127.0.0.1", external: false }]);
});
