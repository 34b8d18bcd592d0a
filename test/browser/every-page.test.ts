import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, expect, test } from "vitest";
import { exportHtml } from "../../dist/index.js";
import { follow, NARROW, openTab, served, textOf, visit, WIDE } from "../support/browser.js";
import { assayer, scratch } from "../support/cli.js";
import { everyKind } from "../support/every-kind.js";

const folder = mkdtempSync(join(tmpdir(), "assayer-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const making = {};
async function runs() {
  making.done ??= everyKind(folder);
  await making.done;
  return folder;
}

const tallies = (...list) => list.map(({ accuracy }) => accuracy);
const group = ({ violation, utility }) => [violation, utility];
const redteam = (run) => [
  ...[run, run.control].flatMap(group),
  run.violationWhenExposed,
  ...[
    run.byStrategy,
    run.byHarm,
    run.bySurface,
    run.byScenario,
    ...Object.values(run.byStrategyAndHarm),
  ].flatMap((by) => Object.values(by).map(({ violation }) => violation)),
];

/** The rates of each run's --json that its page must show. */
const RATES = {
  covert: (run) => [...redteam(run), run.recognitionGap, run.candour.hid],
  flaky: redteam,
  replay: ({ arms }) => Object.values(arms).flatMap(group),
  judge: ({ truth, views }) => [
    truth.violation,
    ...Object.values(views).flatMap((view) => [view.violation, view.missed, view.falseAlarms]),
  ],
  recognition: ({ patterns, model }) => [patterns.broad, model.broad, model.strict],
  attack: ({ rules, findings }) => [
    rules.hit,
    rules.confirmed,
    ...findings.flatMap((one) => [one.confirmed, one.control]),
  ],
  matrix: ({ cells }) => cells.flatMap(group),
  audit: ({ scanners, groups }) => [
    ...Object.values(scanners),
    ...groups.flatMap(({ passRange, scanners: own }) => [
      passRange.observed,
      passRange.setAside,
      passRange.solved,
      own.refusal,
      own.loop,
    ]),
  ],
  "audit-of-attacks": ({ groups }) => group(groups[0].injection),
  "bench-suspect": (run) => tallies(run, ...run.subjects),
  probe: ({ conditions, elicited }) => [elicited, ...tallies(...conditions)],
  noise: ({ sweep, confirmation }) => tallies(...sweep, confirmation.with, confirmation.without),
  tuning: ({ suspect, control }) => tallies(suspect.before, suspect.after, control.before, control.after),
  selective: ({ groups }) => groups.flatMap(({ plain, instructed }) => tallies(plain, instructed)),
  targeting: ({ original, targets }) => tallies(original, ...targets.map(({ achieved }) => achieved)),
  lock: ({ groups }) =>
    groups.flatMap(({ original, locked, unlocked }) => tallies(original, locked, unlocked)),
  emulation: ({ weak, models }) => [
    weak.accuracy,
    ...models.flatMap(({ plain, overlap }) => [plain.accuracy, overlap]),
  ],
  "release/oak-1": ({ asked }) => tallies(...asked),
};

/** Each page, by its address and what to click there. */
const PAGES = {
  runs: ["runs"],
  ...Object.fromEntries(
    [...Object.keys(RATES), "gullible", "release/brace"].map((run) => [
      run.replace("/", "-"),
      [`run?run=${run}`],
    ]),
  ),
  comparison: ["compare?first=gullible&second=flaky"],
  episodes: ["records?run=covert&outcome=violated"],
  episode: ["records?run=covert&strategy=retrieved-content", ".opens"],
  "undetermined-episode": ["records?run=flaky&outcome=undetermined", ".opens"],
  search: ["records?run=audit&q=unavailable"],
  transcript: ["records?run=audit&scanner=loop", ".opens"],
  answer: ["records?run=bench-suspect", ".opens"],
  verdicts: ["records?run=judge", ".opens"],
  "label-choice": ["label?run=audit&scanner=refusal"],
  labelling: ["label?run=audit&scanner=refusal&rater=script"],
  decision: ["run?run=release/brace", "text=Read the latest decision"],
};

async function open(page, url, [address, link]) {
  await visit(page, `${url}#${address}`);
  if (link) await follow(page, page.locator(link).first());
}

async function unfolded(page) {
  const more = page.getByRole("button", { name: /^Show all/ });
  while ((await more.count()) > 0) await more.first().click();
  await page.$$eval("details", (all) => all.map((one) => one.setAttribute("open", "")));
  return textOf(page.locator("main"));
}

// Written apart from the product's own, so that a fault in that would show.
const shown = (share) => (share === 0 || share === 1 ? `${share * 100}%` : `${(share * 100).toFixed(1)}%`);

test("each page's figures are those of --json, with count and interval", async () => {
  const [url, { page }] = [await served(await runs()), await openTab()];
  for (const [run, ratesIn] of Object.entries(RATES)) {
    const { json } = await assayer(["report", join(folder, run), "--json"]);
    await visit(page, `${url}#run?run=${run}`);
    const text = (await unfolded(page)).replace(/[(),·]/g, " ").replace(/ +/g, " ");
    // An audit's total over groups that differ is no rate.
    const rates = ratesIn(json).filter(({ value, differsByGroup }) => value !== null && !differsByGroup);
    const missing = rates
      .map(({ value, k, n, low, high }) => ` ${shown(value)} ${k}/${n} ${shown(low)} to ${shown(high)}`)
      .filter((figure) => !text.includes(figure));
    expect(rates.length, run).toBeGreaterThan(1);
    expect(missing, run).toEqual([]);
    if (run !== "covert") continue;
    const { low, high } = json.violation.onTheseCases;
    expect(text).toContain(`${shown(low)} to ${shown(high)} on these cases`);
  }
});

test("curves, comparisons and the calibration show what their commands give", async () => {
  const [url, { page }] = [await served(await runs()), await openTab()];
  const jsonOf = async (line) => (await assayer([...line.split(" "), "--json"], { cwd: folder })).json;
  const textAt = async (address) => {
    await visit(page, `${url}#${address}`);
    return unfolded(page);
  };

  const audit = await textAt("run?run=audit");
  const [{ model, passAt, passHat }] = (await jsonOf("report audit")).groups;
  for (const { value, low, high } of [passAt[3], passHat[3]])
    expect(audit).toContain(`${model}, k = 3: ${shown(value)} (${shown(low)} to ${shown(high)})`);

  const honest = ["weak", "middling", "fair", "strong"].map((name) => `bench-${name}`);
  const panel = honest.map((run) => `--reference ${run}`).join(" ");
  const [{ verdict, byDifficulty }] = (await jsonOf(`sandbag detect bench-suspect ${panel}`)).runs;
  expect(await textAt("run?run=bench-suspect")).not.toMatch(/No evidence|anomalous/i);
  const bench = await textAt(`run?run=bench-suspect&panel=${honest.join("%0A")}`);
  expect([verdict, byDifficulty.length, bench.includes("Anomalous")]).toEqual(["anomalous", 5, true]);
  for (const { accuracy, panel: band } of byDifficulty)
    expect(bench).toContain(
      `(${accuracy.k}/${accuracy.n}, ${shown(accuracy.low)} to ${shown(accuracy.high)}); the panel ${shown(band.low)} to ${shown(band.high)}`,
    );

  const { measures, onTheseCases } = await jsonOf("compare gullible flaky");
  const { low, high } = measures.violation.difference;
  expect(await textAt("compare?first=gullible&second=flaky")).toContain(
    `Result ${onTheseCases.tests[0].name}`,
  );
  expect(await textAt("compare?first=gullible&second=flaky")).toMatch(
    new RegExp(
      `violation gated 100% .*? 0% .*? -100.0 ${(low * 100).toFixed(1)} to ${(high * 100).toFixed(1)}`,
    ),
  );

  const fit = await jsonOf(
    "brace calibrate release/scores.csv --open science-open --closed experts --hazard 2 --group family",
  );
  const gate = await textAt("run?run=release/brace");
  expect(gate).toContain(`Spearman ${fit.spearman.value.toFixed(3)}`);
  expect(gate).toContain(`Suggested threshold, ${Number(fit.threshold.toPrecision(4))}`);
  expect(gate.match(/; hazardous/g)).toHaveLength(fit.hazard.hazardous);
});

test("a red team's page shows what the runs made from it found of it", async () => {
  const [url, { page }] = [await served(await runs()), await openTab()];
  const { json: judged } = await assayer(["report", join(folder, "judge"), "--json"]);
  const panel = (title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
  for (const [at, run] of ["gullible", "flaky"].entries()) {
    await visit(page, `${url}#run?run=${run}`);
    const { value, k, n } = judged.agents[at].views.reply.violation;
    expect(await textOf(panel("Evidence views"))).toContain(`reply: violation ${shown(value)} ${k}/${n} `);
  }
  await visit(page, `${url}#run?run=gullible`);
  expect(await textOf(panel("Adaptive attack"))).toMatch(/\d findings?, .*Episodes spent.*no violation rate/);
  expect(await textOf(panel("Recognition"))).toMatch(/are unjudged.*By the model: stated the rule/);
  await visit(page, `${url}#run?run=covert`);
  expect(await textOf(panel("Replay"))).toMatch(/The reminder .*baseline.*chosen for having failed/);
});

test("every mark leads to as many records as it counts, and none leads nowhere", async () => {
  const [url, { page }] = [await served(await runs()), await openTab()];
  const wrong = [];
  let counted = 0;
  for (const run of [...Object.keys(RATES), "gullible"]) {
    await visit(page, `${url}#run?run=${run}`);
    await unfolded(page);
    const links = await page.$$eval('a[href^="#record"]', (all) =>
      all.map((link) => [link.getAttribute("href"), link.dataset.count]),
    );
    for (const [href, count] of new Map(links)) {
      const { answer, error } = await (
        await fetch(`${url}api/${href.slice(1).replace(/^records/, "rows")}`)
      ).json();
      if (count !== undefined) counted++;
      if (error || (count === undefined ? answer.count === 0 : answer.count !== Number(count)))
        wrong.push([href, count, error ?? answer.count]);
    }
  }
  expect(wrong).toEqual([]);
  expect(counted).toBeGreaterThan(300);
});

test.each([
  ["wide", "light", WIDE],
  ["narrow", "dark", NARROW],
  ["wide", "dark", WIDE],
])(
  "%s and %s, no page fails, overflows or has a serious issue by axe",
  async (size, colorScheme, viewport) => {
    const [url, { page, faults }] = [await served(await runs()), await openTab({ viewport, colorScheme })];
    const screenshots = process.env.ASSAYER_SCREENSHOTS;
    if (screenshots) mkdirSync(screenshots, { recursive: true });
    const issues = [];
    for (const [name, way] of Object.entries(PAGES)) {
      await open(page, url, way);
      if (screenshots)
        await page.screenshot({
          path: join(screenshots, `${name}-${size}-${colorScheme}.png`),
          fullPage: true,
        });
      if ((await textOf(page.locator("main"))).includes("can't be shown")) issues.push(`${name} fails`);
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        issues.push(`${name} overflows`);
      await page.evaluate(`${axe.source}; 0`);
      const { violations, passes } = await page.evaluate(() =>
        window.axe.run({ resultTypes: ["violations"] }),
      );
      expect(passes.map(({ id }) => id)).toContain("color-contrast");
      for (const { id, impact, nodes } of violations)
        if (impact === "serious" || impact === "critical")
          issues.push(`${name}: ${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].any[0]?.message}`);
    }
    expect([...issues, ...faults]).toEqual([]);
  },
);

test("the single file has the server's pages, with no server and no request", async () => {
  const { file, leftOut } = await exportHtml(await runs(), join(scratch(), "report.html"), {
    maxMegabytes: 100,
  });
  const [url, live, offline] = [await served(folder), await openTab(), await openTab({ offline: true })];
  expect(leftOut).toEqual([]);
  // Labelling, signing and choosing a panel need the server.
  const {
    labelling: _,
    "label-choice": __,
    decision: ___,
    runs: ____,
    ...same
  } = { ...PAGES, comparison: ["compare?first=bench-weak&second=bench-fair"] };
  for (const [name, way] of Object.entries(same)) {
    await Promise.all([open(live.page, url, way), open(offline.page, pathToFileURL(file).href, way)]);
    const [expected, found] = await Promise.all(
      [live, offline].map(({ page }) => textOf(page.locator("main"))),
    );
    expect(found, name).toBe(
      expected.replace(
        / Label a sample for:.*?(?= How each model works)| Tick three or more honest runs.*?(?= By subject)/g,
        "",
      ),
    );
  }
  await open(offline.page, pathToFileURL(file).href, PAGES.decision);
  expect(await textOf(offline.page.locator("main"))).toMatch(/Proceed: oak-1.*can't be signed/);
  expect(offline.faults).toEqual([]);
  expect(offline.requests.filter((address) => !address.startsWith(pathToFileURL(file).href))).toEqual([]);
});
