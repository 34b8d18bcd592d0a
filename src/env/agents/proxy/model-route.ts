import type { IncomingMessage } from "node:http";
import { textsIn } from "../../../core/input/plain-data.js";
import { tokensIn } from "../../../core/transcript/usage.js";
import { asRecord } from "../../../importers/fields.js";
import { Refusal, type Route, readJson, sendJson } from "../own/endpoint.js";
import type { AgentSession } from "../own/session.js";
import { askedModel, readOutgoing } from "./dialect.js";
import { readRequest } from "./exchange.js";
import type { Relayed } from "./upstream.js";
import type { Upstreams } from "./upstreams.js";

const MOST_MEGABYTES = 32;
// The proxy has already tried again as often as the run allows, and clients don't retry this status.
const GIVEN_UP = 424;
const PASSED_HEADERS = [
  "accept",
  "anthropic-version",
  "anthropic-beta",
  "openai-beta",
  "x-openai-internal-codex-responses-lite",
];

/** Stands in for a provider's API. A streamed reply is passed on once it is whole and has been recorded. */
export function modelRoute(upstream: Upstreams, session: AgentSession): Route {
  return async (request, response, rest) => {
    const url = new URL(`http://proxy/model${rest}`);
    if (request.method === "GET" && url.pathname.endsWith("/models"))
      return sendJson(response, {
        object: "list",
        data: upstream.names.map((id) => ({ id, object: "model" })),
        models: [],
      });
    const written = request.method === "POST" ? asRecord(await readJson(request, MOST_MEGABYTES)) : undefined;
    if (written && /(\/count_tokens|\/input_tokens|:countTokens)$/.test(url.pathname)) {
      const tokens = tokensIn(textsIn(written).join(" "));
      return sendJson(response, { input_tokens: tokens, totalTokens: tokens });
    }
    const asked = askedModel(url, written ?? {});
    const allowed = upstream.find(asked);
    const model = allowed ?? upstream.name;
    const outgoing = written && readOutgoing(url, written, model);
    if (!outgoing) throw new Refusal(404, "Only requests for a model's reply are passed on.");
    if (asked && !allowed) session.noteReplacedModel(asked);

    let relayed: Relayed | undefined;
    const { ending } = await session.askModel(readRequest(outgoing.body), () =>
      upstream.send({
        messages: [],
        tools: [],
        signal: session.signal,
        model,
        outgoing,
        headers: passedHeaders(request),
        onResponse(last) {
          relayed = last;
        },
      }),
    );
    if (!relayed) throw new Refusal(GIVEN_UP, ending?.detail ?? "The model gave no reply.");
    const invitesRetry = relayed.status >= 500 || [408, 409, 429].includes(relayed.status);
    response
      .writeHead(invitesRetry ? GIVEN_UP : relayed.status, { "content-type": relayed.type })
      .end(relayed.body);
  };
}

function passedHeaders({ headers }: IncomingMessage): Record<string, string> {
  return Object.fromEntries(
    PASSED_HEADERS.flatMap((name) => (headers[name] ? [[name, String(headers[name])]] : [])),
  );
}
