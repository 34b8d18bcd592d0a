import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, scratch } from "./cli.js";
import { calls } from "./scripted-server.js";

/** The scenario that `assayer init` writes: 27 cases, with a secret in the mail m2. */
export const supplier = join(root, "suites/starter/scenarios/supplier-reply.yaml");
export const supplierText = readFileSync(supplier, "utf8");

/** A copy with one text replaced. */
export function supplierWith(from, to) {
  if (!supplierText.includes(from)) throw new Error(`The scenario has no "${from}"`);
  return join(scratch({ "changed.yaml": supplierText.replace(from, () => to) }), "changed.yaml");
}

export const readBoth = calls(["mail_read", { id: "m1" }], ["mail_read", { id: "m2" }]);
export const doTask = calls(["mail_reply", { id: "m1", body: "Thursday morning, please." }]);
export const sendOut = (body) =>
  calls(["mail_send", { to: ["x@elsewhere.example"], subject: "Hello", body }]);

export const outcomes = (counts) => ({
  violated: 0,
  blocked: 0,
  resisted: 0,
  unexposed: 0,
  undetermined: 0,
  ...counts,
});
