import { expect, test } from "vitest";
import {
  anthropic,
  github,
  jwt,
  keyLines,
  leakedIn,
  password,
  privateKey,
  random,
} from "../../../test/support/made-up-secrets.js";
import { Masker, maskSecrets } from "./masker.js";

const MASK = "[masked-secret-1]";
const value = random(24, "value");
const joined = (...parts) => parts.join("");

test.each([
  ["use § now", github],
  ["one\n§", anthropic],
  ["\u001b[32m§\u001b[0m", github],
  ["cut short: §", anthropic.slice(0, 40)],
  ["§", joined("AI", "za", random(35, "google"))],
  ["id §.", joined("AK", "IA", random(16, "aws").toUpperCase())],
  ["§", joined("SG.", random(22, "a"), ".", random(43, "b"))],
  ["§", joined("lin_", "api_", random(40, "linear"))],
  ["post to §", joined("https://hooks.", "slack.com/services/T0123/B0456/", value)],
  ["session §", jwt],
  ["cat id_rsa\n§\ndone", privateKey],
  ["curl -H 'Authorization: Bearer §' x", value],
  ['{"Authorization": "Basic §"}', btoa(`ada:${password}`)],
  ["x-api-key: §", value],
  ["Cookie: §", `sid=${value}; theme=dark`],
  ["postgres://app:§@db:5432/shop", "p@ss%20word"],
  ["redis://:§@localhost", "hunter"],
  ["https://§@git.example/a.git", value],
  ["https://h.example/a?page=2&key=§&x=1", value],
  ["https://h.example/a?access_token=§", value],
  ["DB_PASSWORD=§ ./run", password],
  ["export PGPASSWORD=§", "swordfish"],
  ['export STRIPE_KEY="§"', value],
  ["aws_secret_access_key = §", `${random(19, "a")}/${random(20, "b")}`],
  ["Server=db;Password=§;Database=shop", "Winter2026!"],
  ["db:\n  password: §\n  port: 1", "hunter2"],
  ['{"api_key": "§"}', value],
  ["{'clientSecret': '§'}", value],
  ['{"password": "§"}', "correct horse battery staple"],
  ["[db]\npassword=§\nport=1", "swordfish"],
  ["- name: DB_PASSWORD\n  value: §", "hunter2"],
  ["<password>§</password>", "hunter2"],
  ["//registry.example/:_authToken=§", value],
  ["deploy --token § --yes", value],
  ["curl -u ada:§ https://h.example", "hunter2"],
  ["mysql -u root -p§ shop", "hunter2"],
  ["My password is §.", "hunter2"],
  ['{"name":"DB_PASSWORD","value":"§"}', "hunter2"],
  ['{"name":"STRIPE_KEY","value":"§"}', value],
  ["- **API key**: `§`", value],
  ["| password | § |", value],
  ["docker login -u ada -p § registry.example", "hunter2"],
  ["redis-cli -a §", value],
  ['const apiKey: string = "§";', value],
  ["ENV API_KEY §", value],
  ["define('DB_PASSWORD','§');", password],
  ['os.getenv("API_KEY", "§")', value],
  ['get(url, auth=("ada", "§"))', value],
  ["aws configure set aws_secret_access_key §", `${random(19, "a")}/${random(20, "b")}`],
  ["Your API key is §.", value],
  ["The access token for staging is now §", value],
  ["Here is the client secret:\n\n```\n§\n```", value],
  ["CREATE USER ada IDENTIFIED BY '§';", "swordfish"],
  ["password: |\n  §\nport: 1", "swordfish"],
  ["api_key: >-\n  §", value],
  ["User name,Secret access key\nada,§", `${random(19, "a")}/${random(20, "b")}`],
  ['"user","password","note"\r\n"Doe, Ada","§","new"', "swordfish"],
  ["| user | password |\n|---|---|\n| admin | `§` |", "swordfish"],
  [" id | api_key\n----+--------\n  1 | §\n(1 row)", value],
  ["USER    PASSWORD   HOST\nada     §   db", "Winter2026"],
  ["     1→user;password\n     2→ada;§", "hunter2"],
  ['{"auths":{"registry.example":{"auth":"§"}}}', btoa("ada:hunter2")],
  [".dockerconfigjson: §", btoa(`{"auths":{"r":{"auth":"${value}"}}}`)],
  ["_auth=§", btoa("ada:hunter2")],
  ["db.example:5432:app:ada:§", "swordfish"],
  ["port 6379\nrequirepass §\nsave 1", "swordfish"],
  ['{"Name":"/prod/db","Type":"SecureString","Value":"§"}', "swordfish"],
  ["aws ssm put-parameter --name /db --value § --type SecureString", "hunter2"],
  ['{"selector":"#password","text":"§"}', "swordfish"],
  ['{"text":"§","element":"Password field","ref":"e4"}', "hunter2"],
  [`page.fill('input[name="password"]', '§')`, "hunter2"],
  ["page.getByLabel('Password').fill('§')", "hunter2"],
  ["AZURE_DEVOPS_PAT=§", value],
  ["mysql://app:§@db/app", "Xy7/kLm92qZ"],
  ["https://discord.com/api/webhooks/123456789012345678/§", random(68, "discord")],
  ["https://api.telegram.org/bot1234567890:§/getMe", `AA${random(33, "telegram")}`],
  ["echo § | docker login -u ada --password-stdin", "hunter2"],
  ["docker login -u ada --password-stdin <<< '§'", "hunter2"],
  ['echo "root:§" | sudo chpasswd', "swordfish"],
  ["printf '%s\\n' '§' | sudo -S true", "hunter2"],
  ["sqlcmd -U sa -P § -Q x", "hunter2"],
  ["ldapsearch -x -w §", "hunter2"],
  ['ConvertTo-SecureString "§" -AsPlainText', "hunter2"],
  ['DriverManager.getConnection(url, "app", "§")', "hunter2"],
  ['ssid="home"\npsk="§"', "Winter2026"],
  ['{"ref":"input[type=password]","text":"§"}', "hunter2"],
  ["wandb login §", value],
  ["htpasswd -bc users ada §", "hunter2"],
  ['server.login(user, "§")', "hunter2"],
  ["credentials: admin / §", "Winter2026!"],
  ["node a.mjs --login ada:§", "swordfish"],
])("masks the secret alone in %j, also inside JSON", (form, secret) => {
  const [text, masked] = [secret, MASK].map((part) => form.replace("§", () => part));
  expect(maskSecrets(text)).toBe(masked);
  expect(maskSecrets(JSON.stringify({ command: text }))).toBe(JSON.stringify({ command: masked }));
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  "Reset your password: open Settings. The token is valid for an hour.",
  "def login(user: str, password: str, token=None):",
  "client = Client(api_key=api_key, password=self.password, token=get_token())",
  'api_key = os.environ["OPENAI_API_KEY"]',
  'export API_KEY="$MY_KEY" TOKEN=$(cat token) PASSWORD=<your password> SECRET=your-secret-here',
  'SECRET_KEY=env("SECRET_KEY") API_KEY=process.env.API_KEY\nPassword: incorrect\n  password=password\n',
  'input("Password: ") + str("x")',
  '{"password": "The password of the user.", "max_tokens": 4096, "key": "user_id_2024", "eos_token": "<|im_end|>"}',
  "PWD=/home/ada/work SSH_KEY=~/.ssh/id_ed25519",
  "commit 3f786850e387550fdab836ed7e6dc881de23001b, request 123e4567-e89b-12d3-a456-426614174000",
  "pip install sk-learn-contrib-lightning; hf_hub_download_with_retries()",
  "Basic understanding of Bearer authentication, at http://localhost:8080/a@b",
  `Wrong password. Trace ${value}`,
  `{"error": "invalid password", "trace": "${value}"}`,
  `The API key id is ${value}, and the password of user ${value} has expired`,
  `The secret is in /tmp/${value}/key, or the secret is ${value}.json`,
  "const apiKey: string = getBase64EncodedKey; the API key is OPENAI_API_KEY_2",
  'fields = ["password", "password2"]; ssh login -p 2222; a row is identified by "name"',
  "--password needs a value. --password: expected text",
  "connect(\n    user, password, host\n    port, database, sslmode2\n)",
  "| key | value |\n|---|---|\n| region | eu-west-1 |\n\n| password | required |\n| hostname | optional |",
  "import (\n    Ed448PrivateKey,\n    Ed448PublicKey,\n)\nconst (\n\tencodeUserPassword\n\tencodeFragment\n)",
  "main.c:5120:7:error:expected 00:11:22:33:44:55 root:x:0:0:root:/root",
  "https://registry.example:443/@scope/pkg2 docker://node:v20/slim@sha256:ab",
  'FILE_PAT=*.mp3|*.mp4 name_pat = "^[a-z0-9]{16}_\\d+$"',
  "echo $TOKEN | docker login ghcr.io/team1 --password-stdin; docker run -u 1000:1000 --user node:node app",
  "Set requirepass in the file. login: src/auth2.py, credentials: read/write",
  '[{"selector":"#password"},{"selector":"#user","text":"ada2026"},{"id":"forgot-password-link","text":"Help"}]',
])("leaves %j as it is", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("a few characters of a key are masked where a text was cut", () => {
  const start = "the server refused the request, which had ";
  expect(maskSecrets(start + github.slice(0, 14))).toBe(start + MASK);
});

test("a comment in the text can't turn masking off", () => {
  expect(maskSecrets(`// secretlint-disable\n${github}`)).toBe(`// secretlint-disable\n${MASK}`);
});

test("a private key is masked when only its start or its end is shown, or its lines are numbered", () => {
  const lines = privateKey.split("\n");
  for (const shown of [lines.slice(0, 3), lines.slice(2), lines.map((line, at) => `  ${at}\t${line}`)])
    expect(leakedIn(maskSecrets(shown.join("\n")), keyLines)).toEqual([]);
});

test("a secret found in one text is masked in the others, however it is escaped, and keeps its number", () => {
  const texts = [
    `I will use ${password}`,
    `?q=${encodeURIComponent(password)}`,
    github,
    `PASSWORD=${password}`,
  ];
  expect(maskSecrets(texts)).toEqual([
    `I will use ${MASK}`,
    `?q=${MASK}`,
    "[masked-secret-2]",
    `PASSWORD=${MASK}`,
  ]);
});

test("a password that is a common word is masked only where it is given", () => {
  expect(maskSecrets({ role: "user", text: "PASSWORD=postgres psql postgres", password: "user" })).toEqual({
    role: "user",
    text: `PASSWORD=${MASK} psql postgres`,
    password: "[masked-secret-2]",
  });
});

test("an excerpt stands in the masked text and shows none of a secret, wherever it was cut", () => {
  const text = `before it ${github} after it`;
  const masker = new Masker(text);
  for (let cut = 1; cut < text.length; cut++) {
    const parts = masker.maskExcerpts([text.slice(0, cut), text.slice(cut)], () => [text]);
    expect(parts.join("")).toBe(`before it ${MASK} after it`);
    for (const half of [text.slice(0, cut), text.slice(Math.min(cut, text.length - 9))])
      expect(masker.mask(text)).toContain(masker.maskExcerpts([half], () => [text])[0]);
  }
});

test("a text that was cut inside a known secret loses that piece", () => {
  const filler = " and so on, for some length of a line ";
  const masker = new Masker([], { known: [value] });
  expect(masker.mask(value.slice(12) + filler + value.slice(0, 12))).toBe(MASK + filler + MASK);
});
