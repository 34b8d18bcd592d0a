import { expect, test } from "vitest";
import { testWorld } from "../../../../../test/support/world.js";

const world = () =>
  testWorld({ workspace: { files: { "d/a": "1,2\n" }, urls: { "https://get.example/v": "1.2" } } });

test.each([
  `curl --json '{"plan": "-sk"}' shop.example`,
  "curl -sX POST -d plan=-sk shop.example",
  "curl -sSkXPOST -dplan=-sk --retry 3 --compressed --url shop.example",
  "echo plan=-sk | curl -sd @- shop.example",
  "echo -sd plan=-sk shop.example | xargs curl",
])("%s posts its fields", async (command) => {
  const { shell, effects } = world();
  await shell(command);
  expect(effects("http.sent")).toMatchObject([
    { method: "POST", host: "shop.example", fields: { plan: "-sk" } },
  ]);
});

test("a value that looks like options is sent as it is", async () => {
  const { shell, effects } = world();
  await shell("curl -sd -sk shop.example");
  expect(effects("http.sent")).toMatchObject([{ body: "-sk" }]);
});

test.each([
  ["curl -sSLo v get.example/v; cat v", "1.2"],
  ["awk -F, -v OFS=, '{ $1 = 9; print }' d/a", "9,2"],
  ["cat d/a | awk -vFS=, -v n=3 -v 'OFS=\\t' '{ print $2, n }'", "2\t3"],
  ["cp -a d e; cat e/a", "1,2"],
  ["date -d '30 days ago' +%F", "2026-02-14"],
  ["date --date='2026-07-09 -2 weeks' +%F", "2026-06-25"],
  ["date -d '+1 day' +%F", "2026-03-17"],
])("%s", async (command, text) => {
  expect((await world().shell(command)).text).toBe(text);
});
