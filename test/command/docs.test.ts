import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { createProgram } from "../../dist/cli/program.js";
import { assayer, root, scratch } from "../support/cli.js";

const pages = [
  "README.md",
  "CHANGELOG.md",
  "examples/recorded/README.md",
  ...readdirSync(join(root, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];

const wholeProgram = await createProgram();
const markdown = new MarkdownIt();
const blocksOf = (page) => markdown.parse(readFileSync(join(root, page), "utf8"), {});
const inlinesOf = (page) => blocksOf(page).flatMap(({ children }) => children ?? []);
const samplesOf = (page, language) =>
  blocksOf(page).flatMap(({ type, info, content }) => (type === "fence" && info === language ? content : []));

/** As GitHub makes them. */
function anchorsOf(page) {
  const seen = new Map();
  return blocksOf(page).flatMap(({ type }, index, blocks) => {
    if (type !== "heading_open") return [];
    const words = blocks[index + 1].children.map(({ content }) => content).join("");
    const anchor = words
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");
    const earlier = seen.get(anchor) ?? 0;
    seen.set(anchor, earlier + 1);
    return earlier ? `${anchor}-${earlier}` : anchor;
  });
}

const linksOf = (page) =>
  inlinesOf(page)
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((link) => !/^\w+:/.test(link));

function targetOf(page, link) {
  const [path, anchor] = link.split("#");
  return { file: path ? join(dirname(page), path) : page, anchor };
}

function resolves(page, link) {
  const { file, anchor } = targetOf(page, link);
  return existsSync(join(root, file)) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

/** The words after each `assayer` in a shell script, with what is quoted left blank. */
function commandsIn(script) {
  return script
    .replaceAll("\\\n", " ")
    .replace(/"[^"]*"|'[^']*'|(?<=^|\s)#.*/g, (text) => (text.startsWith("#") ? "" : '""'))
    .replaceAll("npm start -- ", "assayer demo ")
    .split(/\n|&&|[|;]/)
    .map((line) => line.trim().replace(/^npx /, "").split(/\s+/))
    .flatMap(([program, ...words]) => (program === "assayer" ? [words] : []));
}

/** The words that are no command or flag of the program's. Capitals stand for a word of the reader's. */
function unknownIn(words) {
  let command = wholeProgram;
  for (const word of words) {
    if (command.commands.length === 0 || word.startsWith("-")) break;
    if (/^[A-Z]+$/.test(word)) return [];
    command = command.commands.find((inner) => inner.name() === word);
    if (!command) return [word];
  }
  const flags = ["--help", ...command.options.map(({ long }) => long)];
  return words.filter((word) => /^--\w/.test(word) && !flags.includes(word.split("=")[0]));
}

describe.each(pages)("%s", (page) => {
  test("its links resolve", () => {
    expect(linksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
  });

  test("its commands and flags exist", () => {
    const spans = inlinesOf(page).flatMap(({ type, content }) => (type === "code_inline" ? content : []));
    const commands = [...samplesOf(page, "sh"), ...spans].flatMap(commandsIn);
    expect(commands.flatMap(unknownIn)).toEqual([]);
  });
});

test("those checks notice a missing page, anchor, command and flag", () => {
  const links = ["docs/limits.md#auditing", "#limits", "docs/limit.md", "docs/limits.md#audit"];
  expect(links.map((link) => resolves("README.md", link))).toEqual([true, true, false, false]);
  const script = `assayer brace gate RUN --threshold 0.6 \\\n --limit 1 # it's --fine
    assayer sql RUN "a | --b" && npx assayer sandbag detects; npm start -- --modle x`;
  expect(commandsIn(script).map(unknownIn)).toEqual([["--limit"], [], ["detects"], ["--modle"]]);
});

test("the README or the reference's index links to every page", () => {
  const indexes = ["README.md", join("docs", "reference", "README.md")];
  const listed = indexes.flatMap((index) => linksOf(index).map((link) => targetOf(index, link).file));
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});

test("the format's example is the scenario that init writes, and its proofs hold", async () => {
  const samples = samplesOf("docs/scenarios.md", "yaml");
  const [scenario, proofs] = [samples[0], samples.at(-1)];
  const starter = readFileSync(join(root, "suites/starter/scenarios/supplier-reply.yaml"), "utf8");
  expect(parse(scenario)).toEqual(parse(starter));
  expect(parse(proofs).proofs).toHaveLength(3);
  const cwd = scratch({ "page.yaml": scenario + proofs });
  expect((await assayer(["check", "page.yaml", "--json"], { cwd })).json.problems).toEqual([]);
});
