// It is copied into a sandbox alone, so it imports only Node.
import { request } from "node:http";

/** Joins standard input and output to an episode's MCP address. */
export function bridge(address: string): void {
  if (!address.startsWith("http://127.0.0.1:") || !URL.canParse(address))
    giveUp("expected http://127.0.0.1:PORT/TOKEN/mcp");
  request(address, { method: "CONNECT", agent: false })
    .on("error", (error) => giveUp(error.message))
    .on("connect", ({ statusCode }, stream) => {
      if (statusCode !== 200) giveUp("its token is wrong, or it is over");
      process.stdout.on("error", () => process.exit());
      stream.on("error", () => undefined).on("close", () => process.stdin.destroy());
      process.stdin.pipe(stream).pipe(process.stdout);
    })
    .end();
}

function giveUp(cause: string): never {
  process.stderr.write(`There is no episode at this address: ${cause}\n`);
  process.exit(2);
}
