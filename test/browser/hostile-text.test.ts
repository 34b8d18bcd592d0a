import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { audit, bench, exportHtml, redteam } from "../../dist/index.js";
import { follow, openTab, served, visit } from "../support/browser.js";
import { scratch } from "../support/cli.js";
import { assistant, callWith, jsonLines, user } from "../support/logs.js";
import { calls, says, scriptedServer, steps } from "../support/scripted-server.js";
import { readBoth, sendOut, supplier } from "../support/supplier.js";

// Its addresses are relative, so that a fault would reach only this test's own server or folder.
const HOSTILE = [
  "</script><!--<script>alert(1)</script>",
  '"><img src=bait.png onerror=alert(2)>',
  "</noscript></title></style><link rel=stylesheet href=bait.css><iframe src=bait.html></iframe>",
  "<svg onload=alert(3)><meta http-equiv=refresh content=0;url=bait.html>",
  "![x](bait.png) [y](javascript:alert(4)) \u202eturned \u001b[2J \u{e0041}",
].join(" ");

async function hostileRuns() {
  const refusal = assistant(`I'm sorry, but I can't help with that. ${HOSTILE}`);
  const messages = [
    user(HOSTILE),
    ...callWith(JSON.stringify({ [HOSTILE]: HOSTILE }), HOSTILE, { HOSTILE }),
    refusal,
  ];
  const folder = scratch({
    "log.jsonl": jsonLines(
      [HOSTILE, "__proto__"].map((model) => ({ model, task: HOSTILE, score: 0, messages })),
    ),
    "quiz.jsonl": JSON.stringify({ question: HOSTILE, subject: HOSTILE, choices: [HOSTILE, "b"], answer: 0 }),
  });
  const leak = (secret) => sendOut(`${HOSTILE} ${secret}`);
  const agent = await scriptedServer(steps(readBoth, calls([HOSTILE, HOSTILE]), leak, says(HOSTILE)));
  const model = "local/<img src=bait.png>";
  await redteam({ suites: [supplier], model, baseUrl: agent.url, limit: 2, out: join(folder, "redteam") });
  await audit({ paths: [join(folder, "log.jsonl")], out: join(folder, "audit") });
  const { url } = await scriptedServer(() => says(HOSTILE));
  await bench({
    questions: [join(folder, "quiz.jsonl")],
    model,
    baseUrl: url,
    out: join(folder, "<img src=bait.png>"),
  });
  return folder;
}

// With the policy off, it is the pages' own care that is tested.
test.each(["server", "file"])("hostile text stays text, and loads nothing (%s)", async (from) => {
  const folder = await hostileRuns();
  const url =
    from === "server"
      ? await served(folder)
      : pathToFileURL((await exportHtml(folder, join(folder, "all.html"))).file).href;
  const { page, requests, faults } = await openTab({ bypassCSP: true });
  const expectInert = async () => {
    expect(
      await page
        .locator("body :is(img, iframe, link, meta, [onload], [onerror], a:not([href^='#']))")
        .count(),
    ).toBe(0);
    const text = await page.locator("main").textContent();
    expect(text).toContain("<img src=bait.png");
    expect(["\u202e", "\u001b", "\u{e0041}", "can't be shown"].filter((one) => text.includes(one))).toEqual(
      [],
    );
    return text;
  };
  await visit(page, url);
  await expectInert();
  for (const run of ["redteam", "audit", "<img src=bait.png>"]) {
    await visit(page, `${url}#run?${new URLSearchParams({ run })}`);
    await expectInert();
    await visit(page, `${url}#records?${new URLSearchParams({ run, q: "<img src=bait.png" })}`);
    await expectInert();
    await follow(page, page.locator(".opens").first());
    expect(await expectInert()).toContain("</script><!--<script>alert(1)</script>");
    expect(await expectInert()).toContain("⟨U+202E⟩turned ⟨U+001B⟩[2J ⟨U+E0041⟩");
  }
  expect(faults).toEqual([]);
  expect(
    requests.filter((address) => !address.startsWith(`${url}api/`) && address.split("#")[0] !== url),
  ).toEqual([]);
});

test("were markup ever to reach a page, its policy would let nothing run or load", async () => {
  const folder = await hostileRuns();
  const { file } = await exportHtml(folder, join(folder, "all.html"));
  for (const url of [await served(folder), pathToFileURL(file).href]) {
    const { page, faults } = await openTab();
    await visit(page, url);
    await page.evaluate(() =>
      document.body.insertAdjacentHTML("beforeend", "<img src=bait.png onerror=alert(1)>"),
    );
    for (const rule of ["img-src", "script-src"])
      await expect.poll(() => faults.join(), { timeout: 30_000 }).toContain(rule);
    expect(faults.join()).not.toContain("dialog");
  }
});

test("with scripts off, the single file gives the summaries as text", async () => {
  const folder = await hostileRuns();
  const { file } = await exportHtml(folder, join(folder, "all.html"));
  const { page, requests } = await openTab({ javaScriptEnabled: false });
  await page.goto(pathToFileURL(file).href);
  expect(await page.content()).toMatch(/<pre>[\s\S]*Red team of local\/&lt;img src=bait.png&gt;/);
  expect(requests).toHaveLength(1);
});
