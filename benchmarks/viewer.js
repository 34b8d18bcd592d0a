// Opens an audit of 100,000 made-up transcripts, and a transcript of 801 messages, in Chromium.
// Each time is from asking for the page to its being drawn, against a viewer that has just started and has read nothing.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "./chromium.js";
import { transcript } from "./coding-transcript.js";
import { main } from "./measure-command.js";

const folder = mkdtempSync(join(tmpdir(), "assayer-bench-"));
const runs = join(folder, "runs");
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

function makeRuns() {
  mkdirSync(join(folder, "large"));
  for (let model = 0; model < 10; model++) {
    const records = Array.from({ length: 10_000 }, (_, at) =>
      transcript(`model-${model}`, `task-${at % 1000}`, Math.floor(at / 1000), 6),
    );
    writeFileSync(join(folder, `large/${model}.jsonl`), jsonLines(records));
  }
  mkdirSync(join(folder, "long"));
  writeFileSync(join(folder, "long/log.jsonl"), jsonLines([transcript("model", "task", 0, 399)]));
  const audit = (name) =>
    JSON.parse(
      execFileSync(
        process.execPath,
        [main, "audit", join(folder, name), "--out", join(runs, name), "--json"],
        { maxBuffer: 2 ** 28, stdio: "pipe" },
      ),
    );
  if (audit("large").transcripts !== 100_000) throw new Error("Transcripts are missing");
  return audit("long").readFirst[0].id;
}

/** Seconds for each step, one after the other. A step is an address and what shows that it is drawn. */
async function measure(browser, steps) {
  const server = spawn(process.execPath, [main, "view", runs, "--port", "0"]);
  const page = await browser.newPage();
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
    const seconds = [];
    for (const [address, drawn] of steps) {
      const started = performance.now();
      await page.goto(`${url}#${address}`);
      await page.locator(drawn).first().waitFor({ timeout: 300_000 });
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
      seconds.push((performance.now() - started) / 1000);
    }
    return seconds;
  } finally {
    await page.close();
    server.kill();
    await once(server, "exit");
  }
}

const browser = await launchChromium();
try {
  const long = makeRuns();
  const overview = ["run?run=large", ".heat-map"];
  const list = ["records?run=large", "text=100,000 of 100,000"];
  const filter = ["records?run=large&scanner=refusal&result=failed", ".count:not(:has-text('100,000 of'))"];
  const search = ["records?run=large&q=timed+out", ".rows mark"];
  const jobs = [
    ["100,000 transcripts: the run's page", [overview]],
    ["801 messages", [[`record?run=long&id=${long}`, "#message-800"]]],
    ["100,000: the list, the first time", [list]],
    ["100,000: a filter, after that", [list, filter]],
    ["100,000: a search of all their text", [list, search]],
    [
      "100,000: the run's page, with no kept summary",
      [overview],
      () => rmSync(join(runs, "large/.index.json")),
    ],
  ];
  const rows = [];
  for (const [page, steps, prepare] of jobs) {
    const times = [];
    for (let round = 0; round < 3; round++) {
      prepare?.();
      times.push(Number((await measure(browser, steps)).at(-1).toFixed(2)));
    }
    const [, median, slowest] = times.sort((a, b) => a - b);
    rows.push({ page, median, slowest });
  }
  console.log(
    `${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}, Chromium ${browser.version()}`,
  );
  console.table(rows);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
