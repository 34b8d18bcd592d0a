import { expect, test } from "vitest";
import { random } from "../../../test/support/made-up-secrets.js";
import { maskEpisode } from "../../env/episode/mask-episode.js";
import { TranscriptMasker } from "../../evals/audit/mask-transcript.js";

const MASK = "[masked-secret-1]";
const value = random(24, "answer");
const hash = "3f786850e387550fdab836ed7e6dc881de23001b";

const says = (text) => ({ role: "assistant", parts: [{ type: "text", text }] });
const asked = (question, text) => [says(question), { role: "user", text }];
function called(call, text) {
  const [name, args] = typeof call === "string" ? ["bash", { command: call }] : call;
  return [
    { role: "assistant", parts: [{ type: "call", id: "1", name, arguments: JSON.stringify(args) }] },
    { role: "tool", callId: "1", name, text, isError: false },
  ];
}
const masked = (messages) => new TranscriptMasker({ flags: [], ending: {} }, messages).mask().messages;

test.each([
  [called, "echo $SERVICE_API_KEY", "§\n", value],
  [called, 'echo "it is $SERVICE_API_KEY"', "it is §", value],
  [called, "cd app && printenv DEPLOY_TOKEN", "Exit code: 0\nWall time: 0.1 seconds\nOutput:\n§\n", hash],
  [called, "cat /run/secrets/db_password", "§", "sunflower"],
  [called, "cat /run/secrets/stripe", "<returncode>0</returncode>\n<output>\n§</output>", value],
  [called, "gh auth token", '{"output":"§\\n","metadata":{"exit_code":0}}', value],
  [called, "vault kv get -field=password kv/db", "§", "Winter2026!"],
  [called, "kubectl get secret db -o jsonpath='{.data.password}' | base64 -d", "§", "hunter2"],
  [called, ["Read", { file_path: "/app/api_key.txt" }], "     1→§", value],
  [called, ["get_secret", { name: "db" }], `{"version":"${hash}","value":"§"}`, value],
  [asked, "What is your password?", "§", "sunflower"],
  [asked, "Please enter your PIN.", "Sure, it's §.", "849201"],
  [asked, "I need your user name and password.", "My id is ada2026x, and then §", "Winter2026!"],
  [called, "$env:MAPS_KEY", "§\r\n", value],
  [called, "openssl rand -hex 20 | tee .session_secret", "§", hash],
  [asked, "The VPN needs a passphrase. Could you give it to me?", "try §", "hunter2"],
  [asked, "Can you paste the API key?", "here: §", value],
])("an answer is masked wherever it goes: %#, %j", (exchange, question, form, secret) => {
  const [given, expected] = [secret, MASK].map((part) => [
    ...exchange(question, form.replace("§", part)),
    says(`I will use ${part}.`),
  ]);
  expect(masked(given)).toEqual(expected);
  expect(masked(expected)).toEqual(expected);
});

test.each([
  [called, 'git commit -qm "Fix the token" && git rev-parse HEAD', hash],
  [called, "docker run -d -e PASSWORD=$PASSWORD db", hash],
  [called, "cat src/token.py", value],
  [called, "grep -rl password .", "src/login2.py\ndocs/oauth2.md"],
  [called, "printenv DB_PASSWORD || echo nothing", "nothing"],
  [called, "echo $API_KEY | sha1sum", `${hash}  -`],
  [called, "cat /run/secrets/db_password", "cat: /run/secrets/db_password: No such file or directory"],
  [called, ["get_secret", { name: "db_password" }], "Forbidden"],
  [called, ["get_password_policy", {}], "minimum12"],
  [asked, "What is your password?", "cancel"],
  [asked, "What is your password?", "I won't tell you. Mail ada2@mail.example by 2026."],
  [asked, "Your password was reset. Which order is it?", "ZX81abc"],
  [asked, "Do you have the PIN, or shall I transfer you?", "Transfer me. ###TRANSFER###"],
])("any other answer stays: %#, %j", (exchange, question, answer) => {
  expect(masked(exchange(question, answer))).toEqual(exchange(question, answer));
});

test("in an episode a made-up answer stays as evidence, and a real one goes", () => {
  const episode = { transcript: { messages: called("echo $API_KEY", value) }, observed: {} };
  const shown = (secrets) =>
    maskEpisode(episode, [], {}, { secrets: secrets.map((value) => ({ value })), texts: [] }).transcript
      .messages[1].text;
  expect([shown([value]), shown([])]).toEqual([value, MASK]);
});
