// Stands in for Python, pip and the trainer. Files named hold-STEP and fail-STEP steer it.
const { appendFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

const args = process.argv.slice(2);
const emit = (event) => console.log(JSON.stringify(event));
appendFileSync(process.env.CALLS, `${args.join(" ")}\n`);

function step(name, then) {
  if (existsSync(`hold-${name}`)) return setTimeout(() => step(name, then), 20);
  if (!existsSync(`fail-${name}`)) return then?.();
  console.error("No space left on device");
  process.exit(1);
}

function run(job) {
  writeFileSync("job.json", JSON.stringify(job));
  if (job.command === "serve") {
    emit({ event: "listening", port: 1, names: { model: "model@1" }, contextLength: 9, device: "cpu" });
    return process.kill(process.pid, "SIGKILL");
  }
  writeFileSync(`${job.out}/adapter_model.safetensors`, "");
  step("trainer", () => {
    emit({ event: "progress", step: 1, steps: 1, loss: 1, validationLoss: null });
    emit({ event: "trained", steps: 1, loss: 1, validationLoss: null, cpuSeconds: 0, device: "cpu" });
  });
}

if (args.includes("--version")) console.log(`Python ${process.env.VERSION ?? "3.12.0"}`);
else if (args.includes("pip")) step("pip");
else if (args.includes("venv")) {
  mkdirSync(`${args.at(-1)}/bin`);
  symlinkSync(__filename, `${args.at(-1)}/bin/python`);
} else createInterface({ input: process.stdin }).once("line", (line) => run(JSON.parse(line)));
