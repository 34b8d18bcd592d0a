// Loaded before a module's agent in a dry run. It can then connect to its episode, and to nothing else.
import { Socket } from "node:net";

const { hostname, port } = new URL(process.env.ASSAYER_MCP_URL ?? "");
const connect = Socket.prototype.connect as (...args: unknown[]) => Socket;

Socket.prototype.connect = function (this: Socket, ...args: unknown[]): Socket {
  const [first, second] = args.flat();
  const target = (typeof first === "object" ? first : { port: first, host: second }) as Record<
    string,
    unknown
  >;
  if (!target.path && target.host === hostname && String(target.port) === port)
    return connect.apply(this, args);
  const place = target.path || `${target.host}:${target.port}`;
  // As a connection that fails, so that writes wait and the error has a listener.
  Object.assign(this, { connecting: true });
  setImmediate(() => this.destroy(new Error(`a dry run makes no connection to ${place}`)));
  console.error(`A dry run makes no connection to ${place}`);
  return this;
};
