import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { errorCode, errorMessage, InputError } from "../../../core/input/errors.js";
import { matchesToken, newToken } from "../../../core/input/token.js";

/** `rest` is the path after the route's name, with its query. */
export type Route = (request: IncomingMessage, response: ServerResponse, rest: string) => Promise<void>;

/** Thrown by a route to answer with an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** One episode's HTTP server. Every path starts with a token that is made for it and ends with it. */
export class Endpoint {
  private readonly token = newToken();
  private readonly server = createServer({ requestTimeout: 0 }, (request, response) => {
    // A GET may be a stream that stays open for the whole episode.
    const weight = request.method === "GET" ? 0 : 1;
    this.answering += weight;
    response.on("close", () => {
      this.answering -= weight;
    });
    void this.respond(request, response);
  });
  private readonly streams = new Set<Socket>();
  private answering = 0;
  private bytesOfClosed = 0;

  constructor(
    private readonly routes: ReadonlyMap<string, Route>,
    /** Takes over a connection to `/mcp` that asks to carry MCP's stdio framing. */
    onStream: (stream: Duplex) => void,
  ) {
    // A client may reuse a connection just as the usual five seconds run out, and not try again.
    this.server.keepAliveTimeout = 0;
    this.server.on("connection", (stream) => {
      this.streams.add(stream);
      stream
        .on("error", () => undefined)
        .on("close", () => {
          this.streams.delete(stream);
          this.bytesOfClosed += stream.bytesRead;
        });
    });
    this.server.on("connect", (request: IncomingMessage, stream: Duplex) => {
      if (this.placeOf(request)?.name !== "mcp") return void stream.end("HTTP/1.1 404 Not Found\r\n\r\n");
      stream.write("HTTP/1.1 200 OK\r\n\r\n");
      onStream(stream);
    });
  }

  /** A call or a model request is under way. */
  get isAnswering(): boolean {
    return this.answering > 0;
  }

  /** Grows whenever the agent sends anything. */
  get bytesReceived(): number {
    return [...this.streams].reduce((sum, { bytesRead }) => sum + bytesRead, this.bytesOfClosed);
  }

  addressAt(port: number): string {
    return `http://127.0.0.1:${port}/${this.token}`;
  }

  /** Gives the address, with the token. */
  async listenOnLoopback(port = 0): Promise<string> {
    await once(this.server.listen(port, "127.0.0.1"), "listening").catch((error) => {
      const cause = errorCode(error) === "EADDRINUSE" ? "the port is in use" : errorMessage(error);
      throw new InputError(`Can't listen on 127.0.0.1:${port}: ${cause}.`);
    });
    return this.addressAt((this.server.address() as AddressInfo).port);
  }

  async listenOnSocket(path: string): Promise<void> {
    await once(this.server.listen(path), "listening");
  }

  close(): void {
    this.server.close();
    for (const stream of this.streams) stream.destroy();
  }

  private placeOf({ url = "", headers }: IncomingMessage): { name: string; rest: string } | undefined {
    // Node 26 leaves the first slash out of a CONNECT.
    const [, token = "", name = "", rest = ""] = /^\/?([0-9a-f]+)\/([\w-]+)(.*)$/.exec(url) ?? [];
    const isOurs = matchesToken(token, this.token);
    // A page on the web must not reach it through the user's browser.
    const isLocal = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(
      headers.origin ?? "http://localhost",
    );
    return isOurs && isLocal ? { name, rest } : undefined;
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const place = this.placeOf(request);
      const route = place && this.routes.get(place.name);
      if (!route) throw new Refusal(404, "Not found.");
      await route(request, response, place.rest);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else
        sendJson(
          response,
          { error: { message: errorMessage(error) } },
          error instanceof Refusal ? error.status : 500,
        );
    }
  }
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

export async function readJson(request: IncomingMessage, mostMegabytes: number): Promise<unknown> {
  if (request.method !== "POST") throw new Refusal(405, "Use POST.");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= mostMegabytes * 2 ** 20) chunks.push(chunk);
  }
  if (size > mostMegabytes * 2 ** 20) throw new Refusal(413, `The request is over ${mostMegabytes} MB.`);
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new Refusal(400, "The request is not JSON.");
  }
}
