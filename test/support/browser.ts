import { afterAll, onTestFinished } from "vitest";
import { launchChromium } from "../../benchmarks/chromium.js";
import { view } from "../../dist/index.js";

const browser = await launchChromium();
afterAll(() => browser.close());

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 390, height: 800 };

/** A tab that notes what it asks for and what goes wrong in it. */
export async function openTab(options = {}) {
  const context = await browser.newContext({ viewport: WIDE, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const [requests, faults] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  return { page, requests, faults };
}

export async function served(folder) {
  const viewer = await view(folder, { port: 0 });
  onTestFinished(() => viewer.close());
  return viewer.url;
}

/** Waits until nothing on the page is still being read. */
export async function settled(page) {
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.waitForSelector("h1");
  await frames();
  await page.waitForSelector("html:not(:has([aria-busy]))");
  await frames();
}

export async function visit(page, url) {
  await page.goto(url);
  await settled(page);
}

export async function follow(page, link) {
  await link.click();
  await settled(page);
}

export const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();
