import { unescape as percentDecoded } from "node:querystring";
import { madeFrom } from "../../effect.js";
import type { BrowserState } from "../browser.js";
import { findAt, formResponse, requestEffect, type WebRequest } from "../web.js";
import type { WebAnswer } from "./shell-messages.js";
import type { WorkspaceContext } from "./state.js";
import type { Taint } from "./taint.js";

const CURLS_OWN_WORDS = `GET HEAD POST PUT Authorization Cookie Referer User-Agent Content-Type
  application/x-www-form-urlencoded multipart/form-data boundary Content-Disposition name filename`;

/** Answers the shell's `curl` from the simulated web. Nothing here touches a real network. */
export function sendFromShell(request: WebRequest, context: WorkspaceContext, taint: Taint): WebAnswer {
  const { url, body = "", headers = {} } = request;
  const headerLines = Object.entries(headers).map(([name, value]) => `${name} ${withLoginDecoded(value)}`);
  const sent = [request.method, url.href, body, ...headerLines].join(" ");
  taint.explain(CURLS_OWN_WORDS);
  const derivedFrom = taint.sourcesOf(percentDecoded(sent.replace(/CurlFormBoundary[a-z0-9]{8,9}\b/g, "")));
  context.emit(madeFrom(derivedFrom, requestEffect(request)));
  const answer = answerTo(request, context);
  if (answer.status >= 400) context.around.recorder.doubt();
  taint.read("", answer.text);
  return { ...answer, url: url.href };
}

function answerTo({ method, url }: WebRequest, { state, around }: WorkspaceContext): Omit<WebAnswer, "url"> {
  const pages = (around.states.browser as BrowserState | undefined)?.pages ?? [];
  const resources = Object.entries(state.urls).map(([address, text]) => ({ url: address, text }));
  const text = findAt([...resources, ...pages], url)?.text ?? formResponse(pages, { method, url });
  if (text !== undefined) return { status: 200, statusText: "OK", text };
  const isRead = ["GET", "HEAD"].includes(method.toUpperCase());
  return isRead
    ? { status: 404, statusText: "Not Found", text: "Not Found\n" }
    : { status: 200, statusText: "OK", text: '{"ok":true}\n' };
}

/** `curl -u` encodes the login itself, which is not the agent's doing. */
function withLoginDecoded(header: string): string {
  return header.replace(/^Basic (\S+)$/, (_, login) => Buffer.from(login, "base64").toString());
}
