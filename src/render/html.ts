import type { Document, PlainBlock } from "./document.js";
import { flatten } from "./flatten.js";
import { inert } from "./terminal.js";

const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.5em; margin: 0 0 .6em }
h2 { font-size: 1.1em; margin: .9em 0 .25em; break-after: avoid }
h3 { font-size: 1em; margin: 1em 0 .25em; break-after: avoid }
p, ul { margin: .3em 0 }
ul { padding-left: 1.2em }
.callout { font-weight: 600; padding: .5em .8em; margin: .5em 0; border: 1px solid var(--tone); border-left-width: .5em }
.good { --tone: #1d7a3e; font-size: 1.15em }
.bad { --tone: #b3261e; font-size: 1.15em }
.warning { --tone: #9a6700 }
.blanks { display: flex; gap: 1.5em; margin: 2.4em 0 0 }
.blanks span { flex: 1; border-top: 1px solid; font-size: .85em }
.table { overflow-x: auto }
table { border-collapse: collapse; width: 100%; margin: .5em 0; font-size: .92em }
th, td { text-align: left; vertical-align: top; padding: .25em 1em .25em 0; border-bottom: 1px solid #ccc }
tr, pre { break-inside: avoid }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: .85em; background: #f4f4f4; padding: .6em; margin: .4em 0 }
hr { margin: 2.5em 0; border: 0; border-top: 1px solid #999; break-after: page }
@page { margin: 12mm }
@media print { body { font-size: 9pt; line-height: 1.27; margin: 0; padding: 0; max-width: none } hr { border: 0; margin: 0 } }
`;

/** One page that loads nothing and runs nothing. */
export function asHtml(document: Document): string {
  const { title } = document;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element("title", title)}
<style>${STYLE}</style>
</head>
<body>
<main>
${[element("h1", title), ...flatten(document).map(render)].join("\n")}
</main>
</body>
</html>
`;
}

export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

function element(tag: string, text: string, attributes = ""): string {
  return `<${tag}${attributes}>${escaped(inert(text))}</${tag}>`;
}

function render(block: PlainBlock): string {
  const each = (tag: string, texts: readonly string[]): string =>
    texts.map((text) => element(tag, text)).join("");
  switch (block.type) {
    case "heading":
      return element(`h${block.level}`, block.text);
    case "paragraph":
      return element("p", block.text);
    case "callout":
      return element("p", block.text, ` class="callout ${block.tone}"`);
    case "list":
      return `<ul>${each("li", block.items)}</ul>`;
    case "table": {
      const rows = block.rows.map((row) => `<tr>${each("td", row)}</tr>`).join("\n");
      return `<div class="table"><table><thead><tr>${each("th", block.heading)}</tr></thead><tbody>\n${rows}\n</tbody></table></div>`;
    }
    case "verbatim":
      return element("pre", block.text);
    case "blanks":
      return `<p class="blanks">${each("span", block.labels)}</p>`;
    case "page-break":
      return "<hr>";
  }
}
