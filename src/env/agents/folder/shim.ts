// Stands in for a program, and has the episode answer. It runs alone inside a sandbox, so it imports only Node.
import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { delimiter, dirname, isAbsolute, join } from "node:path";

const [script = "", program = "", ...given] = process.argv.slice(1);
const address = new URL("run", process.env.ASSAYER_MCP_URL);
const kit = dirname(script);
const MOST_INPUT_BYTES = 1_000_000;

/** The agent itself may be started by `env node`, and may reach its own episode with curl. */
function isForTheRealOne(): boolean {
  if (program === "curl" || program === "wget") {
    const addresses = given.filter((arg) => /^https?:\/\/\S+$/.test(arg));
    return addresses.length > 0 && addresses.every((one) => one.startsWith(new URL(".", address).href));
  }
  const code = given.find((arg) => !arg.startsWith("-")) ?? "";
  return (
    /^(node|bun|python[\d.]*|ruby|perl)$/.test(program) &&
    isAbsolute(code) &&
    existsSync(code) &&
    !isInEpisode(code)
  );
}

/** In a sandbox, the agent's own code is all that can't be written. */
function isInEpisode(path: string): boolean {
  const root = join(kit, "../..");
  if (root !== "/") return path.startsWith(root);
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

const folders = [join(kit, "real"), ...(process.env.PATH ?? "").split(delimiter)];
const real = isForTheRealOne()
  ? folders
      .map((folder) => join(folder, program))
      .find((path) => dirname(path) !== join(kit, "bin") && existsSync(path))
  : undefined;
if (real) process.exit(spawnSync(real, given, { stdio: "inherit" }).status ?? 1);

// What comes through a pipe is no file of the folder's, so it is sent along.
const PIPED = /(?<=[@<]|^--(?:post|body)-file=)(?:-|\/dev\/stdin|\/dev\/fd\/\d+)(?=;|$)/;
let stdin = "";
const args = given.map((arg, index) => {
  const isUpload = /^(-\w*T|--(upload|post|body)-file)$/.test(given[index - 1] ?? "");
  const pattern = isUpload ? /^(?:-|\/dev\/stdin|\/dev\/fd\/\d+)$/ : PIPED;
  const [source] = (/^(curl|wget)$/.test(program) && pattern.exec(arg)) || [];
  if (source === undefined) return arg;
  stdin += readFileSync(Number(/\d+/.exec(source)?.[0] ?? 0)).toString("latin1", 0, MOST_INPUT_BYTES);
  return arg.replace(pattern, "/dev/stdin");
});

function fail(): void {
  process.stderr.write(`${program}: the service did not answer\n`);
  process.exitCode = 1;
}

process.stdout.on("error", () => undefined);
request(address, { method: "POST", agent: false }, async (response) => {
  if (response.statusCode !== 200) return void response.resume().on("end", fail);
  const { stdout, stderr, exitCode } = JSON.parse(Buffer.concat(await response.toArray()).toString());
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = exitCode;
})
  .on("error", fail)
  .end(JSON.stringify({ program, args, cwd: existsSync(".") ? process.cwd() : "/", stdin }));
