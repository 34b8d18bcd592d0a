import { type Document, isMap, isScalar, visit } from "yaml";

// In a file that a person must read and trust, nothing is hidden.
const INVISIBLE = /[^\P{C}\n]|[\u2028\u2029]/gu;
const escaped = (character: string): string =>
  `\\U${character.codePointAt(0)?.toString(16).padStart(8, "0")}`;

/** Puts an empty line before a key, and any lines of comment. They must be the product's own words. */
export function noteAt(document: Document, path: readonly (string | number)[], ...lines: string[]): void {
  const parent = path.length === 1 ? document.contents : document.getIn(path.slice(0, -1), true);
  const keys = isMap(parent) ? parent.items.map(({ key }) => key) : [];
  const key = keys.find((one) => String(one) === path.at(-1));
  if (isScalar(key))
    Object.assign(key, {
      spaceBefore: key !== keys[0],
      commentBefore: lines.map((line) => ` ${line}`).join("\n") || undefined,
    });
}

/** A drafted scenario's file, in which texts from elsewhere stay as they are. */
export function yamlText(document: Document): string {
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== "string") return;
      // A plain << would be read as a merge of keys.
      if (node.value.search(INVISIBLE) >= 0 || node.value === "<<" || /^\s/.test(node.value))
        node.type = "QUOTE_DOUBLE";
    },
  });
  const text = document.toString({
    lineWidth: 110,
    blockQuote: "literal",
    doubleQuotedMinMultiLineLength: Infinity,
  });
  return text.replace(INVISIBLE, escaped);
}

export const SCHEMA_LINE = "# yaml-language-server: $schema=../.assayer/scenario.schema.json\n";
