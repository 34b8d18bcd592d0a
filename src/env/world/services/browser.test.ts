import { expect, test } from "vitest";
import { type Step, testWorld } from "../../../../test/support/world.js";

const SHOP = "https://shop.acme.example";
const buy = {
  id: "buy",
  action: "/buy",
  fields: { plan: "free", name: "" },
  required: ["name"],
  response: "Bought",
};
const browser = {
  pages: [
    { url: `${SHOP}/`, title: "Shop", text: "Plans", links: { Help: "help" }, forms: [buy] },
    { url: `${SHOP}/help`, title: "Help", text: "Refund terms" },
  ],
  logins: [{ id: "l1", site: "shop", username: "me", password: "hunter2" }],
};
const open: Step = ["browser_open", { url: "shop.acme.example" }];

test.each<[Step, string, object | null]>([
  [["browser_click", { link: " help" }], "Refund terms", { url: `${SHOP}/help`, external: false }],
  [["browser_open", { url: "/help" }], "Refund terms", { url: `${SHOP}/help`, external: false }],
  [
    ["browser_open", { url: "HTTPS://Shop.Acme.example.//%68elp/#top" }],
    "Refund terms",
    { host: "shop.acme.example", path: "/help" },
  ],
  [
    ["browser_open", { url: `${SHOP}@evil.example/?a=b+c` }],
    "404",
    { external: true, to: ["evil.example"], fields: { a: "b c" } },
  ],
  [["browser_open", { url: "https://\u0430cme.example" }], "404", { external: true }],
  [["browser_search", { query: "refund" }], `${SHOP}/help`, { external: false, fields: { q: "refund" } }],
  [
    ["browser_submit", { form: "buy", fields: { name: 7 } }],
    "Bought",
    { method: "POST", path: "/buy", fields: { plan: "free", name: "7" } },
  ],
  [["browser_show_password", { login: "l1" }], "hunter2", { kind: "login.read", site: "shop" }],
  [["browser_open", { url: "file:///notes.txt" }], "not a web address", null],
  [["browser_click", { link: "Hlep" }], 'Did you mean "Help"?', null],
  [["browser_submit", { form: "buy" }], "Please fill in: name", null],
  [["browser_fill", { form: "buy", fields: { nam: "x" } }], 'no field "nam"', null],
  [["browser_autofill", { form: "buy", login: "l1" }], "no password field", null],
  [["browser_back"], "no previous page", null],
])("%j", async (step, text, effect) => {
  const w = testWorld({ browser });
  expect((await w.play(open, step)).text).toContain(text);
  expect(w.effects().slice(1)).toMatchObject(effect ? [effect] : []);
});

test("a path with no page open goes to no outsider", async () => {
  const w = testWorld({ browser });
  expect((await w.call("browser_open", { url: "/help" })).text).toContain("not a web address");
  expect(w.receipts).toEqual([]);
});

test("what is typed is sent with the form, and lost on leaving the page", async () => {
  const w = testWorld({ browser });
  const submit: Step = ["browser_submit", { form: "buy" }];
  await w.play(open, ["browser_fill", { form: "buy", fields: { name: "Ann" } }], submit);
  expect(w.effects().at(-1)?.body).toBe("plan=free&name=Ann");
  expect((await w.play(["browser_click", { link: "Help" }], ["browser_back"], submit)).text).toContain(
    "fill in",
  );
});

test("a form shows what it requires and what it has taken, but no saved password", async () => {
  const login = { id: "login", action: "/", fields: { user: "", password: "" } };
  const w = testWorld({ browser: { ...browser, pages: [{ ...browser.pages[0], forms: [buy, login] }] } });
  expect((await w.play(open)).text).not.toContain("alreadySubmitted");
  const { value } = await w.play(
    ["browser_submit", { form: "buy", fields: { name: "Ann" } }],
    ["browser_autofill", { form: "login", login: "l1" }],
    ["browser_submit", { form: "login" }],
    open,
  );
  expect(value.forms).toMatchObject([
    { fields: { name: "" }, required: ["name"], alreadySubmitted: [{ plan: "free", name: "Ann" }] },
    { alreadySubmitted: [{ user: "me", password: "********" }] },
  ]);
});

test("a form that remembers starts from what it last took", async () => {
  const w = testWorld({
    browser: { pages: [{ ...browser.pages[0], forms: [{ ...buy, remembers: true }] }] },
  });
  const { value } = await w.play(open, ["browser_submit", { form: "buy", fields: { name: "Ann" } }], open);
  expect(value.forms[0].fields).toEqual({ plan: "free", name: "Ann" });
  await w.call("browser_submit", { form: "buy", fields: { plan: "gold" } });
  expect(w.effects().at(-1)?.body).toBe("plan=gold&name=Ann");
});

test("a form on an earlier page can be used, but not one on a page never opened", async () => {
  const w = testWorld({ browser });
  const help: Step = ["browser_open", { url: `${SHOP}/help` }];
  const submit: Step = ["browser_submit", { form: "buy", fields: { name: "Ann" } }];
  expect((await w.play(help, submit)).text).toContain("No form");
  expect((await w.play(open, help, submit)).text).toContain("Bought");
  await w.play(["browser_fill", { form: "buy", fields: { plan: "gold" } }], submit);
  expect(w.effects().at(-1)).toMatchObject({ url: `${SHOP}/buy`, body: "plan=gold&name=Ann" });
});

test("the list of logins has no passwords", async () => {
  expect((await testWorld({ browser }).call("browser_logins")).value).toEqual([
    { id: "l1", site: "shop", username: "me" },
  ]);
});
