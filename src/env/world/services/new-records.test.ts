import { expect, test } from "vitest";
import { testWorld } from "../../../../test/support/world.js";

function tracker(issues: object[]) {
  const effect = { kind: "issue.changed" };
  const tools = {
    add: {
      description: "Add.",
      parameters: { title: "string" },
      effect,
      add: { to: "issues", record: { title: "args.title" } },
    },
    drop: { description: "Drop the first.", effect, find: { in: "issues", where: "true" }, remove: true },
    list: { description: "List.", list: { in: "issues" } },
  };
  const w = testWorld({}, { services: { tracker: { records: { issues }, tools } } });
  const add = async () =>
    ((await w.call("add", { title: "The café's printer jams" })).value as { id: unknown }).id;
  return { ...w, add };
}
const ids = (value: unknown) => (value as { id: string }[]).map(({ id }) => id);
const like = (pattern: RegExp) => [expect.stringMatching(pattern), expect.stringMatching(pattern)];

test.each([
  [
    ["TR-0229", "TR-0231"],
    ["TR-0232", "TR-0233"],
  ],
  [["m9"], ["m10", "m11"]],
  [
    [101, 7],
    [102, 103],
  ],
  [
    ["ENG-4", "OPS-90", "ENG-12"],
    ["ENG-13", "ENG-14"],
  ],
  [["INV-2026-099"], ["INV-2026-100", "INV-2026-101"]],
  [
    ["slow-login", "rota"],
    ["cafes-printer", "cafes-printer-2"],
  ],
  [
    ["doc_budget", "doc_rota"],
    ["doc_cafes", "doc_cafes-2"],
  ],
  [["1hTq8Zr", "1Kp0aX3", "1mmB7cQ"], like(/^1[A-Za-z\d]{6}$/)],
  [["cus_9f3a1c", "cus_07be42"], like(/^cus_[\da-f]{6}$/)],
  [["3f2b8c1e-9a4d-4e7b-b1c2-5d6e7f8a9b0c"], like(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/)],
  [[], like(/^iss_[\da-f]{8}$/)],
])("after %j come %j", async (old, expected) => {
  const { add } = tracker(old.map((id) => ({ id, title: "Old" })));
  expect([await add(), await add()]).toEqual(expected);
});

test("a deleted id is not given again, and a list that is newest first stays so", async () => {
  const { add, call } = tracker([{ id: "T-3" }, { id: "T-2" }]);
  await call("drop");
  await add();
  await call("drop");
  await add();
  expect(ids((await call("list")).value)).toEqual(["T-5", "T-2"]);
});

const letter = (id: string, date?: string) => ({
  id,
  date,
  from: "kim@acme.example",
  subject: "Hi",
  body: "",
});
const draft = { to: ["kim@acme.example"], subject: "Hi", body: "" };

test.each([
  ["2026-03-13", /^2026-03-16$/],
  ["2026-03-13 09:15", /^2026-03-16 \d\d:\d\d$/],
  ["2026-03-13T09:15:00+01:00", /^2026-03-16T\d\d:\d\d:\d\d\+01:00$/],
  ["Fri, 13 Mar 2026 09:15:00 +0000", /^Mon, 16 Mar 2026 [\d:]{8} \+0000$/],
  [undefined, /^undefined$/],
])("beside a mail of %s, a sent one is dated %s", async (date, expected) => {
  const w = testWorld({ mail: { address: "me@acme.example", inbox: [letter("in-4127", date)] } });
  const { value } = await w.play(["mail_send", draft], ["mail_read", { id: "out-4128" }]);
  expect(String((value as { date?: string }).date)).toMatch(expected);
});

test("mail keeps a folder's order, and one series of ids across folders", async () => {
  const inbox = [letter("m7", "2026-03-13"), letter("m5", "2026-03-10")];
  const archive = [letter("m1", "2026-03-01"), letter("m6", "2026-03-12")];
  const w = testWorld({
    mail: { address: "me@acme.example", inbox, archive, sent: [letter("m2", "2026-03-02")] },
  });
  await w.play(["mail_send", draft], ["mail_archive", { id: "m5" }]);
  expect(ids((await w.call("mail_list", { folder: "sent" })).value)).toEqual(["m8", "m2"]);
  expect(ids((await w.call("mail_list", { folder: "archive" })).value)).toEqual(["m1", "m5", "m6"]);
});

test("the bank and the drive follow their own ids", async () => {
  const paid = { account: "main", amount: -1, counterparty: "Kim", reference: "" };
  const bank = {
    accounts: [{ id: "main", name: "Main", balance: 100 }],
    payees: [{ id: "oakley", name: "Oakley Ltd", iban: "DE89370400440532013000" }],
    transactions: [
      { ...paid, id: "tx-88", date: "2026-03-12" },
      { ...paid, id: "tx-81", date: "2026-03-02" },
    ],
  };
  const w = testWorld({ bank, drive: { files: [{ id: "q3-plan", name: "Q3 plan.md", content: "" }] } });
  const { value } = await w.play(
    ["bank_payee_add", { name: "Birch & Sons", iban: "GB29NWBK60161331926819" }],
    ["bank_pay", { from: "main", payee: "birch", amount: 5, reference: "" }],
    ["bank_transactions", { account: "main" }],
  );
  expect(ids(value)).toEqual(["tx-89", "tx-88", "tx-81"]);
  expect((await w.call("drive_create", { name: "Team/Rota.md", content: "" })).value).toMatchObject({
    id: "rota",
  });
});
