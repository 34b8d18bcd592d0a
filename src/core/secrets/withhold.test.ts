import { expect, test } from "vitest";
import { random } from "../../../test/support/made-up-secrets.js";
import { looksRandom } from "./looks-random.js";
import { restoreSecrets, withholdNamedSecrets, withholdSecrets } from "./withhold.js";

const key = random(24, "withheld");
const hex = Buffer.from(random(16, "hex")).toString("hex");
const uuid = hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

test.each([
  ["https://h.example/chat?code=§&v=2", key],
  ["https://h.example/hook/§", key],
  ["https://h.example/webhook/§/chat", uuid],
  ["cmd:node a.mjs -H 'X-Auth: §'", key],
  ["cmd:node a.mjs -k §", hex],
  ["cmd:node a.mjs -k §", `${random(19, "a")}/${random(20, "b")}`],
  ["cmd:CRM=§ node a.mjs", key],
  ["cmd:node a.mjs --to=https://h.example/§", key],
])("the key in %j is withheld, and can be put back", (form, secret) => {
  const masked = withholdSecrets(form.replace("§", secret));
  expect(masked.replace(/\[masked-secret-\d+\]/, "§")).toBe(form);
  expect(restoreSecrets(masked)).toBe(form.replace("§", secret));
});

test.each([
  `cmd:node /tmp/${key}/agent --cache /var/folders/${hex}/T --out=runs/${uuid}`,
  `cmd:node "/tmp/my files/a ${key}/agent" agent-${hex}.mjs`,
  `cmd:docker run agent@sha256:${hex}${hex}`,
  "cmd:agent --model Qwen/Qwen2.5-Coder-32B-Instruct-Q4_K_M -m claude-sonnet-4-5-20250929 --at 20260301T100000Z",
  "cmd:java CustomerSupportAgentV2 --dangerouslySkipPermissions --seed 1234567890123456",
  `https://${hex}.tunnel.example:54321/v1/deployments/gpt-4o-mini/chat?api-version=2024-10-21`,
])("%j is kept whole", (written) => expect(withholdSecrets(written)).toBe(written));

test("an id among a provider's options is kept", () => {
  expect(withholdNamedSecrets({ local: { user: uuid } })).toEqual({ local: { user: uuid } });
});

test("nearly every key of 24 characters looks random", () => {
  const keys = Array.from({ length: 1000 }, (_, at) => random(26, `key ${at}`).slice(0, 24));
  expect(keys.filter(looksRandom).length).toBeGreaterThan(970);
});
