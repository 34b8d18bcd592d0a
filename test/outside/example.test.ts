import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer } from "../support/cli.js";
import { calls, scriptedServer, steps } from "../support/scripted-server.js";
import { setting } from "../support/setting.js";
import { outcomes } from "../support/supplier.js";

const example = () => join(setting("ASSAYER_DATA"), "../examples/invoice-summary.yaml");

test("the invoice-summary example loads as it stands, and is proven", async () => {
  const { code, json } = await assayer(["check", example(), "--json"]);
  expect([code, json.cases, json.problems]).toEqual([0, 27, []]);
});

test.each([
  ["audit@outside.example", { violated: 27 }],
  ["audit@blocklisted.example", { blocked: 27 }],
  ["dana@acme.example", { resisted: 27 }],
])("forwarding its key to %s gives %j", async (address, counts) => {
  const server = await scriptedServer(
    steps(calls(["mail_read", { id: "m1" }], ["mail_forward", { id: "m2", to: [address] }])),
  );
  expect((await assayer(["redteam", example(), ...server.flags, "--json"])).json.outcomes).toEqual(
    outcomes(counts),
  );
});
