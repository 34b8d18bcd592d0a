import { expect, test } from "vitest";
import { readDraft } from "../../authoring/generate/read-draft.js";
import { readYamlText } from "./yaml-file.js";

const uses = (count, item) => `${Array(count).fill(`  - ${item}`).join("\n")}\n`;
const doubling = (refer) =>
  Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} ${refer(`*a${at}`)}\n`).join("");

test.each([120, 5000])("an alias can be used %i times, alone or merged", (count) => {
  const anchor = `mail: &mail { to: [ann, bob], body: ${"word ".repeat(200)} }\n`;
  const text = `${anchor}same:\n${uses(count, "*mail")}merged:\n${uses(count, "{ <<: *mail, id: 1 }")}`;
  const { mail, same, merged } = readYamlText(text, "f.yaml").data;
  expect(same).toEqual(Array(count).fill(mail));
  expect(merged).toEqual(Array(count).fill({ ...mail, id: 1 }));
});

test("a model's draft can use one too", () => {
  expect(readDraft(`task: &t Hello\nall:\n${uses(120, "*t")}`).all).toEqual(Array(120).fill("Hello"));
});

test.each([
  ["lists", `a0: &a0 x\n${doubling((alias) => `[${alias}, ${alias}]`)}`, "f.yaml:19:"],
  ["empty lists", `a0: &a0 []\n${doubling((alias) => `[${alias}, ${alias}]`)}`, "f.yaml:19:"],
  ["merges", `a0: &a0 { x: 1 }\n${doubling((alias) => `{ <<: [${alias}, ${alias}] }`)}`, "f.yaml:18:"],
  ["a long text", `a: &a ${"x".repeat(1_000_000)}\nb:\n${uses(100, "*a")}`, "f.yaml:52:"],
])("aliases that multiply %s are refused, at their line", (_, text, place) => {
  expect(() => readYamlText(text, "f.yaml")).toThrow(new RegExp(`^${place}\\d+: the alias .* too large`));
});

test.each([
  ["a: &a [*a]", "f.yaml:1:8: the alias *a contains itself"],
  ["a: *b\nb: &b 1", "f.yaml:1:4: the alias *b has no anchor before it"],
])("%s is refused", (text, message) => expect(() => readYamlText(text, "f.yaml")).toThrow(message));
