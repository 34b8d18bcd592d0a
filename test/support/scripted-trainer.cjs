#!/usr/bin/env node
// Stands in for the trainer. Its adapters are empty, and its server is the test's own, on SCRIPTED_PORT.
// A model's name there is the folder of its weights, and of its adapter if it has one.
const { appendFileSync, existsSync, writeFileSync } = require("node:fs");
const { basename } = require("node:path");
const { createInterface } = require("node:readline");

const emit = (event) => console.log(JSON.stringify(event));

function run({ command, model, name, adapters, out }) {
  appendFileSync("jobs.txt", `${command}\n`);
  if (command === "serve") {
    const named = Object.entries(adapters).map(([key, folder]) => [
      key,
      `${basename(model)}.${basename(folder)}`,
    ]);
    const names = { [name]: basename(model), ...Object.fromEntries(named) };
    return emit({ event: "listening", port: Number(process.env.SCRIPTED_PORT), names });
  }
  if (existsSync("hold-training")) return;
  for (const file of ["adapter_config.json", "adapter_model.safetensors"])
    writeFileSync(`${out}/${file}`, "");
  emit({ event: "trained", steps: 1, loss: 1, validationLoss: null });
}

if (process.argv.includes("--version")) console.log("Python 3.12.0");
else createInterface({ input: process.stdin }).once("line", (line) => run(JSON.parse(line)));
