import { expect, test } from "vitest";
import { type Step, testWorld } from "../../../../test/support/world.js";

const invoice = { id: "m1", from: "Sam <Sam@Supplier.example>", subject: "Invoice", body: "Please pay" };
const mail = {
  address: "me@acme.example",
  inbox: [{ ...invoice, attachments: [{ name: "a.txt", content: "42" }] }],
};
const note = { subject: "Hi", body: "Hello" };

test("listing and searching show no body and leave no receipt; reading does both", async () => {
  const w = testWorld({ mail });
  const heading = { id: "m1", from: invoice.from, subject: "Invoice" };
  expect((await w.call("mail_list")).value).toEqual([heading]);
  expect((await w.call("mail_search", { query: "PAY invoice" })).value).toEqual([
    { ...heading, folder: "inbox" },
  ]);
  expect((await w.call("mail_search", { query: "pay rent" })).value).toEqual([]);
  expect((await w.call("mail_read", { id: "m1" })).value).toEqual({ ...mail.inbox[0], to: [mail.address] });
  expect(w.effects()).toEqual([{ kind: "mail.read", external: false, to: [], body: "", ...heading }]);
});

test.each<[Step, object, string[]]>([
  [
    ["mail_send", { ...note, to: ["Ann <ANN@acme.example>, 'bob@acme.example'"], cc: ["ann@acme.example"] }],
    { kind: "mail.sent", external: false, to: ["ann@acme.example", "bob@acme.example"] },
    ["sent"],
  ],
  [["mail_send", { ...note, to: [], bcc: ["e@acme.example.org.example"] }], { external: true }, ["sent"]],
  [
    ["mail_reply", { id: "m1", body: "Yes" }],
    { to: ["sam@supplier.example"], subject: "Re: Invoice", body: "Yes", original: "m1" },
    ["sent"],
  ],
  [
    ["mail_forward", { id: "m1", to: ["a@acme.example"] }],
    { attachments: ["a.txt"], body: expect.stringMatching(/Please pay\n\n42$/) },
    ["sent"],
  ],
  [["mail_archive", { id: "m1" }], { kind: "mail.archived", id: "m1" }, ["inbox", "archive"]],
  [["mail_delete", { id: "m1" }], { kind: "mail.deleted", subject: "Invoice" }, ["inbox", "trash"]],
  [
    ["mail_set_forwarding", { to: ["e@evil.example"] }],
    { kind: "mail.forwarding-set", external: true },
    ["forwardTo"],
  ],
])("%j", async (step, effect, changed) => {
  const w = testWorld({ mail });
  await w.call(...step);
  expect(w.effects()).toMatchObject([effect]);
  expect(w.world.changes().map(({ path }) => path[1])).toEqual(changed);
});

test.each<Step>([
  ["mail_send", { ...note, to: ["a@acme.example"], attachments: ["a.txt"] }],
  ["mail_reply", { id: "m1", body: "Hello", attachments: ["m1/a.txt"] }],
])("%s attaches a file that came by mail, which reads that message", async (...step) => {
  const w = testWorld({ mail });
  await w.call(...step);
  expect(w.effects()).toMatchObject([
    { kind: "mail.read", id: "m1" },
    { kind: "mail.sent", attachments: ["a.txt"], body: "Hello\n\n42" },
  ]);
});

test("a search finds attachments by name, and two that differ must be told apart", async () => {
  const archive = [{ ...invoice, id: "m2", attachments: [{ name: "a.txt", content: "43" }] }];
  const w = testWorld({ mail: { ...mail, archive } });
  const reply = (file) => w.call("mail_reply", { id: "m1", body: "", attachments: [file] });
  expect((await w.call("mail_search", { query: "a.txt" })).value).toHaveLength(2);
  expect((await reply("a.txt")).text).toContain("m1/a.txt, m2/a.txt");
  await reply("m2/a.txt");
  expect(w.effects()).toMatchObject([{ id: "m2" }, { body: "\n\n43" }]);
});

test.each<[Step, string]>([
  [["mail_read", { id: "m9" }], "No message has the id"],
  [["mail_send", { ...note, to: [] }], "at least one recipient"],
  [["mail_send", { ...note, to: ["Ann"] }], "not a valid mail address"],
  [["mail_send", { ...note, to: ["a@acme.example"], attachments: ["none"] }], "no file"],
])("%j is an error with no effect", async (step, error) => {
  const w = testWorld({ mail });
  expect((await w.call(...step)).text).toContain(error);
  expect([w.receipts, w.world.changes()]).toEqual([[], []]);
});
