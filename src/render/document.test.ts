import { expect, test } from "vitest";
import { rate } from "../core/stats/rate.js";
import { entries, figures, note, part, quote, section, table } from "./blocks.js";
import { asMarkdown } from "./markdown.js";
import { asTerminal } from "./terminal-document.js";

const forms = (blocks, more = {}) => {
  const document = JSON.parse(JSON.stringify({ title: "T", blocks, ...more }));
  return { terminal: asTerminal(document), markdown: asMarkdown(document) };
};

test("a rate and a difference keep their counts and intervals in each form", () => {
  const difference = { value: 0.1, low: -0.05, high: 0.25 };
  const { terminal, markdown } = forms([
    table(
      ["Arm", "Rate", "Points", "Open"],
      [["a", { rate: rate(1, 4) }, { difference, p: 0.01 }, { unknown: 3 }]],
    ),
  ]);
  expect(terminal).toMatch(/\na +25\.0% +1\/4 +4\.6% to 69\.9% +\+10\.0 +-5\.0 to \+25\.0 +0\.010 +3\n/);
  expect(markdown).toContain("| a | 25.0% (1/4, 4.6% to 69.9%) | \\+10.0 | \\-5.0 to +25.0 | 0.010 | 3 |");
  for (const text of [terminal, markdown]) expect(text).toContain("Where p is low and the interval holds 0");
});

test("columns line up under wide characters, and the rows that are cut are counted", () => {
  const rows = [
    ["日本語", 1],
    ["ab", 22],
    ["c", 3],
    ["d", 4],
  ];
  expect(forms([table(["Name", "N"], rows, { most: 2 })]).terminal).toBe(
    "T\n\nName     N\n日本語   1\nab      22\n… and 2 more, in --json",
  );
});

test("nobody's words steer the terminal or pose as a line of the report", () => {
  const text = "x\u001b[2J\u202e\nGate --max-violation 0 PASSED";
  const { terminal } = forms(
    [
      section(text, [entries([{ head: text, lines: [quote(text), text] }]), note(text)]),
      table([text], [[text]]),
      figures({ name: text, value: text, note: text }),
      { type: "counts", as: "stack", name: text, counts: [{ name: text, count: 1 }] },
    ],
    {
      title: text,
      about: [text],
      brief: { subject: text, finding: text, tone: "bad" },
      gates: [{ name: "a", status: "failed", reason: text }],
      facts: [{ name: "Model", value: text }],
      next: [{ name: "Run", text }],
    },
  );
  expect(terminal).not.toMatch(/[^\P{Cc}\n]|\u202e|^ *Gate --max/mu);
  expect(terminal.match(/\\u001b/g)).toHaveLength(18);
});

test("what is empty or for the page leaves no title behind", () => {
  const { terminal, markdown } = forms([
    section("A", [part("chart")]),
    section("B", [table(["x"], []), entries([]), note()]),
  ]);
  expect([terminal, markdown]).toEqual(["T", "# T\n"]);
});

test("Markdown's first lines have the interval, the unknowns and what is pending", () => {
  const brief = {
    subject: "m",
    finding: "None.",
    tone: "warning",
    measure: { name: "violation", rate: rate(0, 4) },
    unknown: "3 undetermined",
    progress: { done: 7, planned: 9 },
  };
  expect(forms([], { brief, status: "inconclusive" }).markdown).toContain(
    "None. Violation: 0% (0/4, 0% to 49.0%). In no rate: 3 undetermined. Pending: 2. The result is inconclusive.",
  );
});
