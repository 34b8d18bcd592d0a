import { readHead } from "./file-ends.js";
import type { Exported, Rendering } from "./format.js";
import type { TestCase } from "./test-case.js";
import { clipped } from "./text.js";

const START = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="Assayer" ';
// The counts come first and are known last, so room is kept for them.
const COUNTS_WIDTH = 80;

export function renderJunit(
  { kind, status, gaps }: Exported,
  cases: Iterable<TestCase> = [untested(kind)],
): Rendering {
  const counts = { passed: 0, failure: 0, error: 0, skipped: 0 };
  const opening = (): string => {
    const { passed, failure, error, skipped } = counts;
    const totals = `tests="${passed + failure + error + skipped}" failures="${failure}" errors="${error}" skipped="${skipped}"`;
    const end = `${totals}>`.padEnd(COUNTS_WIDTH);
    return `${START}${end}\n<testsuite name="assayer ${kind}" ${end}\n`;
  };
  const counting = (one: TestCase): string => {
    counts[one.result]++;
    return element(one);
  };
  function* chunks(): Generator<string> {
    yield opening();
    for (const one of cases) yield counting(one);
    if (status === "inconclusive" && counts.error === 0) {
      const message = "The run is inconclusive.";
      yield counting({
        group: "run",
        name: "status",
        result: "error",
        type: "inconclusive",
        message,
        detail: gaps,
      });
    }
    if (gaps.length > 0) yield `<system-err>${lines(gaps)}</system-err>\n`;
    yield "</testsuite>\n</testsuites>\n";
  }
  return { chunks: chunks(), opening, supersedes: (path) => readHead(path).startsWith(START) };
}

/** Not a pass: a study that ends is no clean bill. */
function untested(kind: string): TestCase {
  const message = `A ${kind} run has no cases that pass or fail. Its Markdown has the findings.`;
  return { group: "run", name: kind, result: "skipped", type: "untested", message };
}

function element({ group, name, result, type, message = type, detail = [] }: TestCase): string {
  const start = `<testcase classname="${xml(group)}" name="${xml(name)}"`;
  if (result === "passed")
    return detail.length === 0
      ? `${start}/>\n`
      : `${start}><system-out>${lines(detail)}</system-out></testcase>\n`;
  const kind = result === "skipped" ? "" : ` type="${xml(type)}"`;
  return `${start}><${result}${kind} message="${xml(message)}">${lines(detail)}</${result}></testcase>\n`;
}

function lines(texts: readonly string[]): string {
  return texts.map(xml).join("\n");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML can't hold control characters, half a surrogate pair, U+FFFE or U+FFFF, even as references. */
function xml(text: string): string {
  return (
    clipped(text, 1000)
      .replace(/[&<>"\ufffe\uffff]/g, (char) => ENTITIES[char] ?? "\ufffd")
      // Jenkins and GitLab would attach the file that this names.
      .replace(/\[\[(?=ATTACHMENT\|)/gi, "[ [")
  );
}
