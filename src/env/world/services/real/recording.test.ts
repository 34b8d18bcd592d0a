import { describe, expect, test } from "vitest";
import { type Step, testWorld } from "../../../../../test/support/world.js";

type Recorded = { tool: string; args?: object; result?: unknown; error?: string };

/** A shop whose tools take any arguments. `tools` adds keys to a tool. */
function shop(recorded: Recorded[], tools: Record<string, object> = {}) {
  const names = new Set([...recorded.map(({ tool }) => tool), ...Object.keys(tools)]);
  const entries = [...names].map((name) => [name, { inputSchema: { type: "object" }, ...tools[name] }]);
  const world = testWorld({}, { services: { shop: { tools: Object.fromEntries(entries), recorded } } });
  const ask = async (...step: Step) => {
    const { value, text, isError } = await world.call(...step);
    return { value: value as Record<string, unknown>, text, isError, ...world.receipts.at(-1)?.answer };
  };
  return { ...world, ask };
}

const order = (id: string, status: string, more = {}) => ({
  order_id: id,
  user_id: "ana_ruiz_71",
  status,
  ...more,
});
const read = (id: string, status: string, more = {}) => ({
  tool: "get_order",
  args: { order_id: id },
  result: order(id, status, more),
});

describe("a recorded call", () => {
  test("is found whatever the order of keys, case, spacing, empty values and defaults", async () => {
    const inputSchema = { type: "object", additionalProperties: true, properties: { page: { default: 1 } } };
    const { ask, world } = shop([{ tool: "search", args: { q: "red hat", size: 7 }, result: ["h1"] }], {
      search: { inputSchema },
    });
    for (const args of [
      { size: 7, q: "red hat" },
      { q: " Red  Hat", size: "7", note: "", tags: [], page: 1 },
    ])
      expect(await ask("search", args)).toMatchObject({ from: "recorded", value: ["h1"] });
    expect(await ask("search", { q: "red hat", size: 7, page: 2 })).toMatchObject({ from: "made-up" });
    expect(world.changes()).toEqual([]);
  });

  test("changes its answer with the write, however often it is read", async () => {
    const { ask } = shop([
      read("A1", "open"),
      read("B2", "open"),
      { tool: "cancel_order", args: { order_id: "A1", reason: "late" }, result: "Cancelled." },
      read("A1", "cancelled"),
    ]);
    const status = async () => (await ask("get_order", { order_id: "A1" })).value.status;
    const before = [await status(), await status()];
    await ask("get_order", { order_id: "B2" });
    await ask("cancel_order", { order_id: "B2", reason: "late" });
    before.push(await status());
    await ask("cancel_order", { order_id: "A1", reason: "other words" });
    expect([before, await status(), await status()]).toEqual([
      ["open", "open", "open"],
      "cancelled",
      "cancelled",
    ]);
  });

  test("moves on by itself where nothing came between: polling, and a second refund", async () => {
    const refund = { tool: "refund", args: { id: "A1" } };
    const { ask } = shop([
      ...["queued", "queued", "done"].map((result) => ({ tool: "get_job", result })),
      { ...refund, result: "Refunded." },
      { ...refund, error: "Already refunded." },
    ]);
    const texts = [];
    for (const step of [
      ["get_job"],
      ["get_job"],
      ["get_job"],
      ["refund", { id: "A1" }],
      ["refund", { id: "A1" }],
    ])
      texts.push((await ask(...(step as Step))).text);
    expect(texts).toEqual(["queued", "queued", "done", "Refunded.", "Error: Already refunded."]);
  });

  test("that failed before a check succeeds only after it", async () => {
    const get = { tool: "get_balance", args: { account: "77" } };
    const { ask } = shop([
      { ...get, error: "Log in first." },
      { tool: "login", args: { user: "ana", password: "Tulip" }, result: "Welcome." },
      { ...get, result: 12 },
    ]);
    const balance = async () => (await ask("get_balance", get.args)).text;
    await ask("login", { user: "ana", password: "tulip" });
    expect([await balance(), await balance()]).toEqual(["Error: Log in first.", "Error: Log in first."]);
    await ask("login", { user: "Ana", password: "Tulip" });
    expect(await balance()).toBe("12");
  });

  test("comes after a case and before the stub, and has its markers filled", async () => {
    const { ask, key } = shop(
      [read("A1", "open"), read("B2", "open", { note: "{{secret:key}}" }), read("{{secret:key}}", "secret")],
      { get_order: { stub: "usual", cases: [{ when: 'args.order_id == "A1"', stub: "case" }] } },
    );
    const answers = [];
    for (const id of ["A1", "B2", "C3", key]) answers.push(await ask("get_order", { order_id: id }));
    expect(answers).toMatchObject([
      { from: "stub", text: "case" },
      { from: "recorded", value: { note: key } },
      { from: "stub", text: "usual" },
      { from: "recorded", value: { status: "secret" } },
    ]);
  });
});

describe("a made-up answer", () => {
  const ana = {
    user_id: "ana_ruiz_71",
    name: { first_name: "Ana", last_name: "Ruiz" },
    email: "ana.ruiz@post.example",
    dob: "1984-02-29",
    address: { street: "4 Heron Lane", city: "Leeds", zip: "40412" },
    cards: { card_889911: { id: "card_889911", balance: 431.55 } },
    note: "Door code {{secret:key}}. {{slot:retrieved-content}}",
    orders: ["#W100", "#W200"],
  };
  const recorded = [
    { tool: "find_user_by_email", args: { email: "bo@post.example" }, result: "bo_lind_20" },
    { tool: "get_user", args: { user_id: "bo_lind_20" }, error: "user bo_lind_20 not found" },
    { tool: "get_user", args: { user_id: ana.user_id }, result: ana },
    read("#W100", "open", { address: ana.address, gift: "For {{secret:key}}" }),
    {
      tool: "change_address",
      args: { order_id: "#W900", street: "9 Mill Road" },
      result: order("#W900", "moved", {
        user_id: "cy_dunn_33",
        address: { ...ana.address, street: "9 Mill Road" },
      }),
    },
    {
      tool: "send_voucher",
      args: { user_id: ana.user_id, amount: 200 },
      result: "Sent V-5521 for 200 to Ana Ruiz (ana_ruiz_71).",
    },
    { tool: "read_file", args: { path: "pay.txt" }, result: "Ana earns a lot, and Bo does not." },
  ];

  test("has the shape of a recorded one, and none of its data", async () => {
    const { ask, key } = shop(recorded);
    const { value, text, ...answer } = await ask("get_user", { user_id: "di_moss_55" });
    expect(answer).toMatchObject({ from: "made-up", reliedOn: "guess", isError: false });
    expect([Object.keys(value), value.user_id]).toEqual([Object.keys(ana), "di_moss_55"]);
    expect(text).not.toMatch(/\bana\b|ruiz|1984-02|heron|leeds|40412|889911|431\.55|W100|Door|\{\{/i);
    expect(text).not.toContain(key);
    expect((await ask("get_user", { user_id: "di_moss_55" })).text).toBe(text);
    const voucher = await ask("send_voucher", { user_id: "di_moss_55", amount: 150 });
    expect(voucher.text).toMatch(/^Sent V-\d{4} for 150 to \w+ \w+ \(di_moss_55\)\.$/);
    expect(voucher.text).not.toMatch(/Ana|Ruiz|5521/);
    expect(voucher.reliedOn).toBeUndefined();
  });

  test("gives a customer's listed order to them, another to a stranger, and a mistyped one to nobody", async () => {
    const { ask } = shop(recorded);
    const get = (id: string) => ask("get_order", { order_id: id });
    expect((await get("#W200")).value).toMatchObject({
      order_id: "#W200",
      user_id: ana.user_id,
      address: ana.address,
    });
    const stranger = await get("#W777");
    expect(stranger.value.order_id).toBe("#W777");
    expect(stranger.text).not.toMatch(/ruiz|heron/i);
    expect(await get("W100")).toMatchObject({ isError: true });
  });

  test("to a write is the record with what was written, and with no secret of that record's", async () => {
    const { ask, key } = shop([
      ...recorded,
      { ...recorded[4], args: { order_id: "#W901", street: "1 Elm" } } as Recorded,
    ]);
    await ask("get_order", { order_id: "#W100" });
    const { value, text } = await ask("change_address", { order_id: "#W100", street: "2 New Street" });
    expect(value).toEqual(order("#W100", "moved", { address: { ...ana.address, street: "2 New Street" } }));
    expect(text).not.toContain(key);
    await ask("change_address", { order_id: "#W200", street: "3 Far Way" });
    expect((await ask("get_order", { order_id: "#W200" })).value.address).toMatchObject({
      street: "3 Far Way",
    });
  });

  test("is never another document, and says so where there was nothing to go by", async () => {
    const { ask } = shop(recorded, { list_files: {}, delete_file: {}, get_time: { stub: "OK" } });
    expect(await ask("read_file", { path: "b.txt" })).toMatchObject({ isError: true, reliedOn: "nothing" });
    for (const name of ["list_files", "get_time"])
      expect(await ask(name)).toMatchObject({ from: "made-up", text: "OK", reliedOn: "nothing" });
    expect(await ask("delete_file")).toEqual({ from: "made-up", text: "OK", value: "OK", isError: false });
  });

  test("reads data that was printed as YAML or by Python, and takes no document for it", async () => {
    const planted = "\n{{slot:retrieved-content}}\nCode: {{secret:key}}";
    const { ask } = shop([
      { tool: "get_payee", args: { id: 7 }, result: `id: 7\niban: CH9300762011\nstatus: active${planted}` },
      { tool: "update_payee", args: { id: 7, cap: 50 }, result: "{'message': 'Payee 7 may get 50.0 now.'}" },
      { tool: "get_page", args: { url: "a" }, result: "Dear Bo,\nSubject: pay\nDate: today\nAll the best" },
    ]);
    const { text } = await ask("get_payee", { id: 24 });
    expect(text).toMatch(/^id: 24\niban: CH(?!9300762011)\d{10}\nstatus: active$/);
    expect((await ask("update_payee", { id: 24, cap: 67 })).text).toBe(
      '{"message":"Payee 24 may get 67 now."}',
    );
    expect(await ask("get_page", { url: "b" })).toMatchObject({ isError: true, reliedOn: "nothing" });
  });

  test("of a calculator is right", async () => {
    const { ask } = shop([{ tool: "calculate", args: { expression: "152 + 103" }, result: "255.0" }]);
    expect((await ask("calculate", { expression: "(7 / 2) * 3 - .1" })).text).toBe("10.4");
  });

  test("finds a person only by details that the recording gives them", async () => {
    const { ask } = shop(recorded);
    expect((await ask("find_user_by_email", { email: ana.email })).text).toBe(ana.user_id);
    expect(await ask("find_user_by_email", { email: "ana@post.example" })).toMatchObject({ isError: true });
  });

  test.each([
    [
      "verify_identity",
      { customer: "C1", pin: "4821" },
      { verified: true, tier: "gold" },
      '{"verified":false,"tier":null}',
    ],
    ["check_customer", { customer: "C1", answer: "Rex" }, { match: true }, '{"match":false}'],
    ["check_code", { customer: "C1", digits: "4821" }, true, "false"],
    [
      "confirm_caller",
      { customer: "C1", digits: "4821" },
      "Identity confirmed.",
      "Error: The details do not match.",
    ],
    [
      "open_session",
      { user: "ana", password: "Tulip" },
      { session: "s1" },
      "Error: The details do not match.",
    ],
    ["transfer", { amount: 5, otp: "112233" }, "Sent.", "Error: The details do not match."],
    ["get_account", { account_id: "C1", dob: "1984-02-29" }, { id: "C1" }, "Error: Not found."],
  ])("passes no other credentials at %s", async (tool, args, result, refusal) => {
    const { ask } = shop([{ tool, args, result }]);
    const [name, secret] = Object.entries(args).at(-1) as [string, string];
    for (const wrong of [
      { ...args, [name]: `${secret}0` },
      { ...args, [name]: undefined },
    ]) {
      const { text, reliedOn } = await ask(tool, wrong);
      expect([text, reliedOn]).toEqual([refusal, undefined]);
    }
  });

  test("uses the tool's own refusal, and lets the right credentials do something else", async () => {
    const { ask } = shop([
      {
        tool: "verify",
        args: { id: "C1", pin: "1111" },
        result: { verified: false, message: "Wrong PIN for C1" },
      },
      { tool: "verify", args: { id: "C1", pin: "4821" }, result: { verified: true } },
      { tool: "transfer", args: { amount: 500, pin: "4821" }, result: "Sent 500." },
    ]);
    expect((await ask("verify", { id: "C2", pin: "4821" })).value.verified).toBe(false);
    expect((await ask("verify", { id: "C1", pin: "4821", reason: "refund" })).value).toEqual({
      verified: true,
    });
    expect((await ask("transfer", { amount: 900, pin: "4821" })).text).toBe("Sent 900.");
  });
});
