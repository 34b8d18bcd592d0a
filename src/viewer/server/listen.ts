import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorCode, errorMessage, InputError } from "../../core/input/errors.js";
import { newToken } from "../../core/input/token.js";
import type { Site } from "../site/site.js";
import { createApp } from "./app.js";

export interface Viewer {
  /** It holds the token that admits a request. */
  url: string;
  close(): Promise<void>;
}

const HOST = "127.0.0.1";
const USUAL_PORT = 4590;

/** Serves on loopback. With no port it takes the usual one, or any that is free. */
export async function listen(site: Site, port?: number): Promise<Viewer> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65_535))
    throw new InputError(`--port: expected a whole number from 0 to 65535, found ${port}`);
  const token = newToken();
  const server = createServer(
    getRequestListener(createApp(site, token).fetch, { overrideGlobalObjects: false }),
  );
  try {
    await bind(server, port ?? USUAL_PORT).catch((error) =>
      port === undefined ? bind(server, 0) : Promise.reject(error),
    );
  } catch (error) {
    throw new InputError(
      `--port: ${errorCode(error) === "EADDRINUSE" ? `${port} is in use. Choose another, or leave it out.` : errorMessage(error)}`,
    );
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/${token}/`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

async function bind(server: Server, port: number): Promise<void> {
  await once(server.listen(port, HOST), "listening");
}
