import { isCollection, parseDocument, visit } from "yaml";
import { InputError } from "../../core/input/errors.js";
import { readJsonAt } from "../../core/input/json-in-text.js";
import { isRecord } from "../../core/input/plain-data.js";
import { readYamlText } from "../../core/input/yaml-file.js";

export type Draft = Record<string, unknown>;

export const MAX_DRAFT_LENGTH = 40_000;
const MOST_REPEATED = 10 * MAX_DRAFT_LENGTH;
const MAX_DEPTH = 16;
const SCENARIO_KEY = /(?:^|[{,])[ \t]*"?(?:task|world|rules|solution)"? *:/m;

// A fence that is indented further than the block's own belongs to a text inside the scenario.
const FENCED =
  /^( {0,8})(?:[A-Z][^`\n]{0,200}: ?)?(`{3,5}|~{3,5})[^`\n]{0,40}\n([\s\S]*?)(?:^(?:\1)?\2|(?![\s\S]))/gm;
const KEY = /^[a-z$]\w*:/m;
// A scenario has nothing at the margin but keys, items, comments and brackets.
const PROSE = /^(?![a-z$]\w*:|[-#\]}])\S/m;

/** The part of a reply that is meant as a scenario, if any is: the last such code block, or else what is not prose. */
export function draftTextIn(reply: string): string | undefined {
  const blocks = [...reply.matchAll(FENCED)]
    .filter(({ 1: margin, index }) => margin === "" || !KEY.test(reply.slice(0, index)))
    .map(([, , , block = ""]) => block);
  const candidates = blocks.filter((block) => SCENARIO_KEY.test(block));
  if (candidates.length === 0) return SCENARIO_KEY.test(reply) ? withoutProse(reply) : undefined;
  const longest = Math.max(0, ...candidates.map(({ length }) => length));
  // A remark after the scenario may quote a few of its lines.
  return candidates.findLast(({ length }) => length >= longest / 2);
}

function withoutProse(reply: string): string {
  const start = reply.search(KEY);
  if (start < 0) {
    const brace = reply.indexOf("{");
    return brace < 0 ? reply : (readJsonAt(reply, brace)?.text ?? reply.slice(brace));
  }
  const rest = reply.slice(start);
  const end = rest.search(PROSE);
  // A key further down shows that this is a slip within the scenario, for the parser to report.
  return end < 0 || KEY.test(rest.slice(end)) ? rest : rest.slice(0, end);
}

/** Reads YAML or JSON as plain data that is not much larger than its text. It throws an `InputError` for anything else. */
export function readDraft(text: string): Draft {
  visit(parseDocument(text), {
    Node(_, node, ancestors) {
      if (node.tag) throw new InputError("Use no tags. Put quotes around text that starts with !.");
      if (isCollection(node) && ancestors.filter(isCollection).length >= MAX_DEPTH)
        throw new InputError("The scenario is nested too deeply.");
    },
  });
  // A directive at the top can make YAML give dates, which JSON turns back into text.
  const data: unknown = JSON.parse(JSON.stringify(readYamlText(text, "line", MOST_REPEATED).data));
  // Some models put it in a list, or under a key of its own.
  const [only, ...more] = typeof data === "object" && data !== null ? Object.values(data) : [];
  if (more.length === 0 && isRecord(only) && "task" in only) return only;
  if (!isRecord(data)) throw new InputError("Expected the scenario's keys and values.");
  return data;
}
