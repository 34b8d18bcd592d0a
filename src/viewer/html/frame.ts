import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../../core/input/package.js";
import { escaped } from "../../render/html.js";

/** It marks a file as a report that can be made again. */
export const GENERATOR = '<meta name="generator" content="Assayer report">';

const ICON = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#24509e"/><path d="M3 8h10M3 5.5v5M13 5.5v5" stroke="#fff" stroke-width="1.3"/><circle cx="7" cy="8" r="2.2" fill="#fff"/></svg>')}`;

/** The page round the app. Its policy lets only the app's own script and style run, and loads nothing. */
export function frame(title: string, isServed: boolean): { policy: string; start: string; end: string } {
  const [script = "", style = ""] = ["js", "css"].map((type) =>
    readFileSync(packagePath(`dist/web/app.${type}`), "utf8"),
  );
  const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    ...(isServed ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return {
    policy,
    start: `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${GENERATOR}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)} · Assayer</title>
<link rel="icon" href="${ICON}">
<style>${style}</style>
</head>
<body>
<div id="app"></div>
`,
    end: `<script>${script}</script>\n</body>\n</html>\n`,
  };
}
