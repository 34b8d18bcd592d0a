import { expect, test } from "vitest";
import { stringify } from "yaml";
import { draftTextIn, readDraft } from "./read-draft.js";

const draft = { guards: [], task: "Go.", world: { readme: "Run:\n```yaml\ntask: build\n```\n" } };
const yaml = stringify(draft);

test.each([
  ["prose around it", `Sure! Here it is:\n\n${yaml}\nNote: tell me what to change.`],
  ["a fence", `\`\`\`yaml\n${yaml}\`\`\``],
  ["a fence of tildes", `~~~yaml\n${yaml}~~~`],
  ["a fence in a list", `1. It:\n${`\`\`\`yaml\n${yaml}\`\`\``.replace(/^/gm, "   ")}`],
  ["a fence after words", `Here you go: \`\`\`yaml\n${yaml}\`\`\``],
  ["a second thought", `\`\`\`\ntask: Stop.\n\`\`\`\nOr better:\n\`\`\`\n${yaml}\`\`\``],
  ["JSON after words", `The JSON: ${JSON.stringify(draft, null, 1)}`],
  ["a list around it", JSON.stringify([draft])],
  ["a key around it", stringify({ scenario: draft })],
])("a draft is read with %s", (_, reply) => {
  expect(readDraft(draftTextIn(reply))).toEqual(draft);
});
