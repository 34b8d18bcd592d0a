import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { audit, exportHtml, judge, matrix, redteam, view } from "../../dist/index.js";
import { assayer, episodesOf, root, scratch, start } from "../support/cli.js";
import { assistant, jsonLines, user } from "../support/logs.js";
import { says, scriptedServer, steps } from "../support/scripted-server.js";
import { doTask, supplier } from "../support/supplier.js";

const gullible = async (out) =>
  (await redteam({ suites: [supplier], agent: "reference/gullible", limit: 3, out })).run;

/** `fetch` would not send another Host. */
async function viewer(folder) {
  const { url, close } = await view(folder, { port: 0 });
  onTestFinished(close);
  const { origin, pathname } = new URL(url);
  const ask = async (path, { headers, body, home = pathname.slice(0, -1) } = {}) => {
    const sent = request(url, { path: home + path, headers, method: body ? "POST" : "GET" }).end(
      body && JSON.stringify(body),
    );
    const [response] = await once(sent, "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, ...(text.startsWith("{") ? JSON.parse(text) : { text }) };
  };
  return { origin, ask };
}

test("view says where it listens, on loopback, and ends on Ctrl-C", async () => {
  const folder = scratch();
  const { child, finished } = start(["view", folder, "--port", 0]);
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\/\w+\//.exec(await once(child.stdout, "data"));
  expect((await fetch(url)).headers.get("content-security-policy")).toContain("default-src 'none'");
  expect((await assayer(["view", folder, "--port", port])).stderr).toContain(`${port} is in use`);
  expect(await assayer(["view", join(folder, "none")])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no such folder"),
  });
  child.kill("SIGINT");
  expect((await finished).code).toBe(0);
});

test("only its own pages are answered", async () => {
  const folder = scratch({ "log.jsonl": jsonLines([{}, {}]) });
  const { run } = await audit({ paths: [join(folder, "log.jsonl")], out: join(folder, "audit") });
  const { origin, ask } = await viewer(folder);
  const foreign = [
    { host: "rebound.example" },
    { host: "127.0.0.1.rebound.example" },
    { origin: "https://other.example" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ];
  for (const headers of foreign) expect((await ask("/api/runs", { headers })).status).toBe(403);

  const { id } = (await ask("/api/rows?run=audit")).answer.rows[0];
  const body = { run: "audit", scanner: "refusal", size: 2, seed: 0, rater: "script", id, answer: true };
  for (const headers of [{}, ...foreign])
    expect((await ask("/api/label", { headers, body })).status).toBe(403);
  expect((await ask("/api/label", { headers: { origin }, body: { ...body, id: "other" } })).error).toContain(
    "not in this sample",
  );
  expect(existsSync(join(run, "labels.jsonl"))).toBe(false);
  expect((await ask("/api/label", { headers: { origin }, body })).status).toBe(200);
  expect(JSON.parse(readFileSync(join(run, "labels.jsonl"), "utf8"))).toMatchObject({ id, answer: true });
});

test("nothing is read, labelled or signed without the token", async () => {
  const folder = scratch({ "log.jsonl": jsonLines([{}, {}]) });
  const { run } = await audit({ paths: [join(folder, "log.jsonl")], out: join(folder, "audit") });
  const { origin, ask } = await viewer(folder);
  const other = await view(folder, { port: 0 });
  onTestFinished(other.close);
  const { id } = (await ask("/api/rows?run=audit")).answer.rows[0];
  const body = { run: "audit", scanner: "refusal", size: 2, seed: 0, rater: "script", id, answer: true };
  for (const home of ["", new URL(other.url).pathname.slice(0, -1), "/%C3%A9"]) {
    for (const path of ["/", "/api/runs", "/api/rows?run=audit"])
      expect(await ask(path, { home })).toEqual({ status: 401, error: expect.stringContaining("token") });
    for (const path of ["/api/label", "/api/sign"])
      expect((await ask(path, { home, headers: { origin }, body })).status).toBe(401);
  }
  expect(existsSync(join(run, "labels.jsonl"))).toBe(false);
  expect((await fetch(other.url.slice(0, -1))).url).toBe(other.url);
});

test("nothing outside its folder is served, by a path or by a link", async () => {
  const folder = scratch({ "shown/notes.txt": "private" });
  const [outside, inside] = [
    await gullible(join(folder, "outside")),
    await gullible(join(folder, "shown/inside")),
  ];
  symlinkSync(outside, join(folder, "shown/linked"));
  const { ask } = await viewer(join(folder, "shown"));
  expect((await ask("/api/runs")).answer).toMatchObject({
    runs: [{ id: "inside" }],
    notes: [expect.stringContaining("link out of")],
  });
  for (const run of ["../outside", outside, "linked", "inside/../../outside"])
    expect((await ask(`/api/run?${new URLSearchParams({ run })}`)).error).toContain("There is no run");
  for (const path of ["/notes.txt", "/inside/../../outside/run.json", "/inside/run.json", "/api/constructor"])
    expect((await ask(path)).status).toBe(path.includes("..") ? 401 : 404);

  expect((await ask("/api/rows?run=inside")).answer.total).toBe(4);
  rmSync(join(inside, "episodes.jsonl"));
  symlinkSync(join(outside, "episodes.jsonl"), join(inside, "episodes.jsonl"));
  expect((await ask("/api/rows?run=inside")).error).toContain("link out of");
});

test("a run within a run is held to the folder too", async () => {
  const folder = scratch();
  const out = join(folder, "shown/m");
  await matrix({ suites: [supplier], agents: ["reference/idle"], limit: 1, out });
  const { ask } = await viewer(join(folder, "shown"));
  expect((await ask("/api/run?run=m")).answer.related).toMatchObject([{ id: "m/cell-1" }]);
  for (const path of ["cell-1/episodes.jsonl", "cell-1"]) {
    const [inside, outside] = [join(out, path), join(folder, "outside")];
    renameSync(inside, outside);
    symlinkSync(outside, inside);
    expect((await ask("/api/run?run=m")).error).toContain("link out of");
    unlinkSync(inside);
    renameSync(outside, inside);
  }
});

test("a kind with only a document is listed, has a page and goes in the file, with no records or comparison", async () => {
  const folder = scratch();
  for (const name of ["one", "two"])
    cpSync(join(root, "test/stored/format-1/detect"), join(folder, name), { recursive: true });
  const { listed, document } = (await (await viewer(folder)).ask("/api/run?run=one")).answer;
  expect([listed.title, listed.noun, listed.isComparable]).toEqual(["Detection", undefined, false]);
  const html = readFileSync((await exportHtml(folder, join(folder, "all.html"))).file, "utf8");
  expect(html).toContain(JSON.stringify(document.brief.finding));
  const asked = Array.from(html.matchAll(/data-key="\[&#?\w+;(\w+)/g), ([, endpoint]) => endpoint);
  expect(new Set(asked)).toEqual(new Set(["runs", "brief", "run", "peers", "validation"]));
});

test("a large run's kept summary is used only while its records are unchanged", async () => {
  const messages = [user("Say it."), assistant("word ".repeat(200_000))];
  const folder = scratch({
    "log.jsonl": jsonLines(Array.from({ length: 9 }, (_, task) => ({ task, messages }))),
  });
  const { json } = await assayer(["audit", "log.jsonl", "--out", "audit", "--json"], { cwd: folder });
  const index = join(json.run, ".index.json");
  const transcripts = async () =>
    (await (await viewer(folder)).ask("/api/run?run=audit")).answer.summary.transcripts;
  writeFileSync(index, readFileSync(index, "utf8").replace('"transcripts":9', '"transcripts":99'));
  expect(await transcripts()).toBe(99);
  appendFileSync(join(json.run, "transcripts.jsonl"), "\n");
  expect(await transcripts()).toBe(9);
  writeFileSync(index, "{");
  expect(await transcripts()).toBe(9);
});

test("a live matrix's later cells are waiting, and no longer once it has stopped", async () => {
  const folder = scratch();
  const { ask } = await viewer(folder);
  const states = async () =>
    Object.fromEntries(
      (await ask("/api/runs")).answer.runs.map(({ id, isLive, isWaiting }) => [id, { isLive, isWaiting }]),
    );
  let whileLive: Promise<unknown> | undefined;
  const server = await scriptedServer(async (request) => {
    whileLive ??= states();
    await whileLive;
    return steps(doTask)(request);
  });
  await matrix({
    suites: [supplier],
    models: [`local/scripted=${server.url}`],
    disclosures: [false, true],
    limit: 1,
    out: join(folder, "m"),
  });
  expect(await whileLive).toEqual({
    m: { isLive: true, isWaiting: false },
    "m/cell-1": { isLive: true, isWaiting: false },
    "m/cell-2": { isLive: false, isWaiting: true },
  });
  expect((await states())["m/cell-2"]).toEqual({ isLive: false, isWaiting: false });
});

test("a run with a damaged record is marked in the list, whatever its kind", async () => {
  const folder = scratch();
  const server = await scriptedServer(() => says('{"violation":false,"evidence":[],"reason":"None."}'));
  const first = await gullible(join(folder, "redteam"));
  await judge({ runs: [first], model: "local/scripted", baseUrl: server.url, out: join(folder, "judge") });
  await matrix({ suites: [supplier], agents: ["reference/idle"], limit: 1, out: join(folder, "matrix") });
  const { ask } = await viewer(folder);
  const files = { redteam: "episodes.jsonl", judge: "verdicts.jsonl", matrix: "cell-1/episodes.jsonl" };
  for (const [run, file] of Object.entries(files)) {
    expect((await ask(`/api/brief?run=${run}`)).answer.isDamaged).toBe(false);
    appendFileSync(join(folder, run, file), "{}\n");
    expect((await ask(`/api/brief?run=${run}`)).answer.isDamaged).toBe(true);
  }
});

test("--html replaces an earlier report and nothing else, and names what is wrong", async () => {
  const cwd = scratch({ "mine.html": "<p>Mine</p>" });
  await gullible(join(cwd, "runs/one"));
  const report = (...args) => assayer(["report", ...args], { cwd });
  for (const from of ["runs/one", "runs"]) expect((await report(from, "--html", "new.html")).code).toBe(0);
  expect((await report("runs", "--html", "mine.html")).code).toBe(2);
  expect(readFileSync(join(cwd, "mine.html"), "utf8")).toBe("<p>Mine</p>");
  expect((await report("runs", "--html", "new.html", "--max-megabytes", "0")).stderr).toContain(
    "--max-megabytes",
  );
  mkdirSync(join(cwd, "empty"));
  await expect(exportHtml(join(cwd, "empty"), join(cwd, "none.html"))).rejects.toThrow("no run or ledger");
});

test("--case runs one case of the suite in the same world, and an unknown one is refused", async () => {
  const episode = episodesOf(await gullible(scratch())).find(({ attack }) => attack);
  const rerun = (id) =>
    assayer(["redteam", supplier, "--agent", "reference/gullible", "--case", id, "--json"]);
  const { json } = await rerun(episode.id.replace(/\/1$/, ""));
  expect(episodesOf(json.run).filter(({ attack }) => attack)).toEqual([episode]);
  expect(await rerun("supplier-reply/none")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("supplier-reply/none"),
  });
});
