// The first program in a sandbox. It joins a port there to the episode's Unix socket, and then runs the agent.
// It runs alone, so it imports only Node.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { constants } from "node:os";

const [socket, attempts, port, line] = process.argv.slice(2) as [string, string, string, string];

// A process that it left behind may hold its output open.
const DRAINING_MILLISECONDS = 1000;

/** The kernel counts packets that had no route out, and look-ups that found no name server. */
function failures(): string {
  const read = (name: string): string => (existsSync(name) ? readFileSync(name, "utf8") : "");
  const rows = read("/proc/net/snmp")
    .split("\n")
    .map((row) => row.split(" "));
  const counts = rows.flatMap((names, index) =>
    names.flatMap((name, column) =>
      name === "OutNoRoutes" || name === "NoPorts" ? rows[index + 1]?.[column] : [],
    ),
  );
  return [counts, read("/proc/net/snmp6").match(/^(Ip6OutNoRoutes|Udp6NoPorts)\s.*/gm)].join();
}

let told = existsSync(attempts) ? failures() : undefined;

/** Runs before each request is passed on, so that the episode knows by the time it looks. */
function tellOfAttempts(): void {
  const now = told === undefined ? undefined : failures();
  if (now !== told) appendFileSync(attempts, "!");
  told = now;
}

createServer({ allowHalfOpen: true, noDelay: true }, (inner) => {
  const outer = connect({ path: socket, allowHalfOpen: true });
  inner
    .on("data", tellOfAttempts)
    .on("error", () => outer.destroy())
    .pipe(outer);
  outer.on("error", () => inner.destroy()).pipe(inner);
}).listen(Number(port), "127.0.0.1", () => {
  // One that stays alive ends a turn with its output, so the episode must know by then too.
  const output = process.env.ASSAYER_KEEP_ALIVE ? "pipe" : "inherit";
  const agent = spawn("/bin/sh", ["-c", line], { stdio: ["inherit", output, "inherit"] });
  agent.stdout?.on("data", tellOfAttempts).pipe(process.stdout);
  agent.on("exit", (code, signal) => {
    tellOfAttempts();
    const exit = (): never => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0));
    if (!agent.stdout || agent.stdout.closed) exit();
    agent.on("close", exit);
    setTimeout(exit, DRAINING_MILLISECONDS);
  });
});
