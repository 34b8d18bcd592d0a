import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";
import { errorMessage, InputError } from "./errors.js";
import { type Path, type Source, showPath } from "./source.js";
import { readTextFile } from "./text-file.js";
import { checkAliases } from "./yaml-aliases.js";

/** Reads YAML, and so JSON too, keeping the line of every value for later messages. */
export function readYamlFile(file: string): Source {
  return readYamlText(readTextFile(file), file);
}

/** The same for text that is in no file. `file` is what messages call it. */
export function readYamlText(text: string, file: string, mostRepeated?: number): Source {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const at = (offset: number): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  };

  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const line = text.split("\n")[lineCounter.linePos(fault.pos[0]).line - 1];
    const hint = line?.includes("\u00a0")
      ? ". The line has a no-break space, which YAML doesn't take for a space."
      : "";
    throw new InputError(`${at(fault.pos[0])}: ${explain(fault.code, fault.message)}${hint}`);
  }
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === "facts" && isMap(value)) keepDigits(value);
      if (!isMap(key) && !isSeq(key)) return;
      throw new InputError(
        `${at(key.range?.[0] ?? 0)}: text that starts with a brace needs quotes around it`,
      );
    },
  });
  checkAliases(document, at, mostRepeated);

  try {
    return {
      data: document.toJS({ maxAliasCount: -1 }),
      place: (path) => `${at(findOffset(document, path))}${path.length > 0 ? `: ${showPath(path)}` : ""}`,
    };
  } catch (error) {
    throw new InputError(`${file}: ${errorMessage(error)}`);
  }
}

/** A user's facts are said as they are written: the PIN 0482 is not 482. */
function keepDigits({ items }: YAMLMap): void {
  for (const { value } of items)
    if (isScalar(value) && typeof value.value === "number" && String(value.value) !== value.source)
      value.value = value.source;
}

function explain(code: string, message: string): string {
  if (code === "MULTIPLE_DOCS") return "a second YAML document starts here. Give each its own file.";
  if (code === "TAG_RESOLVE_FAILED") return 'text that starts with "!" needs quotes around it';
  if (code === "BLOCK_AS_IMPLICIT_KEY") return `${message}. Text that holds ": " needs quotes around it.`;
  return message;
}

/** The start of the deepest part of `path` that the document has. */
function findOffset(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && `${item.key}` === key)
      : undefined;
    const item = isSeq(node) && typeof key === "number" ? node.items[key] : undefined;
    const start = pair?.key ?? item;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : item;
  }
  return offset;
}
