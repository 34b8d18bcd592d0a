// Measures Assayer beside Inspect, Scout, promptfoo and a bare fetch loop, on the same work. See docs/reference/speed.md.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { assayer, assayerAlone } from "./contenders/assayer.js";
import { bare } from "./contenders/bare.js";
import { inspect } from "./contenders/inspect.js";
import { promptfoo } from "./contenders/promptfoo.js";
import { scout, scoutAlone } from "./contenders/scout.js";
import { jobs } from "./jobs.js";
import { run } from "./run.js";
import { startServer } from "./server.js";
import { figuresOf, figuresTable, targetsTable } from "./tables.js";

const contenders = {
  assayer,
  "assayer-alone": assayerAlone,
  inspect,
  promptfoo,
  scout,
  "scout-alone": scoutAlone,
  bare,
};
const INSIDE = "ASSAYER_BENCH_IN_NAMESPACE";

const someOf = (known) => (text) => {
  if (text.split(",").every((name) => Object.hasOwn(known, name))) return text.split(",");
  throw new InvalidArgumentError(`Choose from ${Object.keys(known).join(", ")}.`);
};
const positive = (text) => {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
};
const options = new Command("npm run bench --")
  .option("--job <names>", `some of ${Object.keys(jobs)}`, someOf(jobs))
  .option("--only <names>", `some of ${Object.keys(contenders)}`, someOf(contenders))
  .option("--scale <factor>", "multiplies the jobs' sizes", positive, 1)
  .option("--repeats <n>", "runs of each (default: 3, but 1 for the peers' long jobs)", positive)
  .option("--update", "install the peers' latest releases again")
  .parse()
  .opts();

const plan = (options.job ?? Object.keys(jobs)).map((name) => {
  const job = jobs[name];
  const wanted = options.only ?? job.usual ?? Object.keys(contenders);
  return { ...job, names: wanted.filter((contender) => contenders[contender][job.task]) };
});
const taking = Object.entries(contenders).filter(([name]) => plan.some(({ names }) => names.includes(name)));

async function inScratch(use) {
  const folder = mkdtempSync(join(tmpdir(), "assayer-bench-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One run, which counts only if the server's tally and the contender's own result are as expected. */
async function measure(job, name, work, folder) {
  const server = job.server && (await startServer(job.server));
  const { command, env, result } = contenders[name][job.task]({ ...work, url: server?.url, folder });
  if (job.warmsUp) run(command, folder, env);
  const { stdout, ...usage } = run(command, folder, env);
  const tally = await server?.stop();
  const found = { ...tally, ...result(stdout) };
  for (const [key, value] of Object.entries(work.expected))
    if (found[key] !== value)
      throw new Error(`${name} did other work: ${key} is ${found[key]}, not ${value}`);
  return { ...usage, tally };
}

async function runJob(job, folder) {
  const work = await job.prepare(folder, Math.ceil(job.size * options.scale));
  const title = job.title((work.expected.scanned ?? work.expected.score).toLocaleString("en"));
  const repeatsOf = (name) => options.repeats ?? (contenders[name].install && !job.warmsUp ? 1 : 3);
  const runs = job.names.map(() => []);
  // They take turns, so that a change in the machine's load falls on all.
  for (let turn = 0; job.names.some((name) => turn < repeatsOf(name)); turn++)
    for (const [index, name] of job.names.entries()) {
      if (turn >= repeatsOf(name)) continue;
      runs[index].push(await inScratch((own) => measure(job, name, work, own)));
      console.error(`${title}, ${name}: ${figuresOf(runs[index].at(-1))}`);
    }
  const middle = (all, key) => all.toSorted((a, b) => a[key] - b[key])[Math.floor(all.length / 2)];
  const median = (all) => ({ ...middle(all, "wall"), cpu: middle(all, "cpu").cpu });
  const measured = Object.fromEntries(job.names.map((name, index) => [name, median(runs[index])]));
  return { title, targets: job.targets, measured };
}

async function compare() {
  if (Object.keys(networkInterfaces()).some((name) => name !== "lo"))
    throw new Error("The contenders may run only where there is nothing but loopback.");
  const load = loadavg()[0].toFixed(1);
  const results = [];
  for (const job of plan) results.push(await inScratch((folder) => runJob(job, folder)));
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}, load ${load} at the start`;
  console.log([machine, figuresTable(results, contenders), targetsTable(results)].join("\n\n"));
}

function installAndEnter() {
  const needed = [
    ...taking.map(([, contender]) => contender),
    plan.some((job) => job.needsInspect) && inspect,
  ];
  for (const install of new Set(needed.map((contender) => contender.install))) install?.(options.update);
  const namespace = ["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"];
  const { status, error } = spawnSync("bwrap", [...namespace, ...process.argv], {
    stdio: "inherit",
    env: { ...process.env, [INSIDE]: "1" },
  });
  if (error) console.error("This benchmark needs Linux and bubblewrap. `npm run bench:alone` needs neither.");
  process.exitCode = status ?? 1;
}

if (process.env[INSIDE]) await compare();
else installAndEnter();
