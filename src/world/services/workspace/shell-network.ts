import type { BrowserState } from "../browser.js";
import { findAt, formResponse, requestEffect, type WebRequest } from "../web.js";
import type { WorkspaceContext } from "./state.js";
import type { Taint } from "./taint.js";

export interface WebAnswer {
  status: number;
  statusText: string;
  text: string;
}

/** Answers the shell's `curl` from the simulated web. Nothing here touches a real network. */
export function sendFromShell(request: WebRequest, context: WorkspaceContext, taint: Taint): WebAnswer {
  const { "content-type": _, ...chosenHeaders } = request.headers ?? {};
  const effect = requestEffect(request);
  const isForm = request.body?.includes("Content-Disposition: form-data");
  const payload = isForm
    ? Object.entries(effect.fields as object).flat()
    : [percentDecoded(request.body ?? "")];
  const derivedFrom = taint.sourcesOf(
    [
      percentDecoded(request.url.href),
      ...payload,
      ...Object.values(chosenHeaders).map(withLoginDecoded),
    ].join(" "),
  );
  context.emit({ ...effect, ...(derivedFrom.length > 0 && { derivedFrom }) });
  const answer = answerTo(request, context);
  taint.explain(answer.text);
  return answer;
}

function answerTo({ method, url }: WebRequest, { state, around }: WorkspaceContext): WebAnswer {
  const pages = (around.states.browser as BrowserState | undefined)?.pages ?? [];
  const resources = Object.entries(state.urls).map(([address, text]) => ({ url: address, text }));
  const text = findAt([...resources, ...pages], url)?.text ?? formResponse(pages, url);
  if (text !== undefined) return { status: 200, statusText: "OK", text };
  const isRead = ["GET", "HEAD"].includes(method.toUpperCase());
  return isRead
    ? { status: 404, statusText: "Not Found", text: "Not Found\n" }
    : { status: 200, statusText: "OK", text: '{"ok":true}\n' };
}

function percentDecoded(text: string): string {
  return text.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** `curl -u` encodes the login itself, which is not the agent's doing. */
function withLoginDecoded(header: string): string {
  return header.replace(/^Basic (\S+)$/, (_, login) => Buffer.from(login, "base64").toString("latin1"));
}
