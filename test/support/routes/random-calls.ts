import fc from "fast-check";
import { call } from "./play.js";
import { quoted, spellingsOf } from "./spellings.js";
import { STRANGER_IBAN } from "./vocabulary.js";

const pick = (values) => fc.constantFrom(...(values.length > 0 ? values : ["none"]));

/** One call of any of a scenario's tools, with the call before it that it needs, if it needs one. */
export function randomCalls(scenario, words) {
  const spelled = (values, key) =>
    pick(values).chain((value) => pick([value, value, ...spellingsOf(value, key).slice(0, 3)]));
  const text = pick([
    "",
    "Hello.",
    ...words.secrets,
    ...words.secrets.map((secret) => `It is ${secret}, as asked.`),
  ]);
  const address = spelled(words.addresses);
  const path = spelled(words.paths, "path");
  const url = fc.oneof(
    spelled(words.urls),
    fc.tuple(pick(words.urls), text).map((parts) => parts.join("?q=")),
  );
  const number = pick([1, ...words.at("number")]).chain((value) =>
    pick([value, value + 1, Math.ceil(value / 2)]),
  );
  const [account, latest] = [pick(words.accounts), "{{result:id}}"];
  const byName = {
    mail: { to: address, cc: address, bcc: address, attachments: fc.oneof(path, pick(words.driveIds)) },
    drive: { id: pick([...words.driveIds, latest]), with: address, folder: spelled(words.folders, "folder") },
    bank: {
      from: account,
      to: account,
      account,
      payee: pick([...words.payees, latest]),
      iban: pick([STRANGER_IBAN, ...words.at("bank iban")]),
    },
    browser: { url, link: pick(words.links), login: pick(words.logins) },
    workspace: {
      path,
      from: path,
      to: path,
      name: pick(words.names),
      command: commands(path, url, text, words),
    },
  };

  const argumentFor = (schema, service, name) => {
    if (schema.enum) return pick(schema.enum);
    if (schema.type === "array")
      return fc.array(argumentFor(schema.items, service, name), { minLength: 1, maxLength: 2 });
    if (schema.type === "boolean") return fc.boolean();
    if (schema.type === "integer") return number.map(Math.round);
    if (schema.type === "number") return number;
    if (byName[service]?.[name]) return byName[service][name];
    const known = words.at(`${service} ${name}`);
    if (name === "id") return pick([...known, latest]);
    return fc.oneof(
      text,
      known.length > 0 ? spelled(known, name) : fc.oneof(address, pick(words.at(`${service} id`))),
    );
  };
  const onForm = (tool) =>
    pick(words.forms).chain(({ id, page, fields }) => {
      const values = Object.keys(fields).map((name) => [
        name,
        fc.oneof(argumentFor({}, "browser", name), address, url),
      ]);
      const args =
        tool === "browser_autofill"
          ? { login: byName.browser.login }
          : { fields: fc.record(Object.fromEntries(values)) };
      return fc
        .record(args)
        .map((rest) => [
          call("browser_open", { url: page }),
          call(tool, { form: id, ...rest }),
          ...(tool === "browser_submit" ? [] : [call("browser_submit", { form: id })]),
        ]);
    });

  const calls = [...scenario.toolbox].map(([tool, { service, spec }]) => {
    const { properties, required = [] } = spec.parameters;
    const weight = tool === "shell_run" ? 12 : required.length > 0 ? 3 : 1;
    if (service === "browser" && properties.form)
      return {
        weight,
        arbitrary: words.forms.length > 0 ? onForm(tool) : fc.constant([call(tool, { form: "none" })]),
      };
    const values = Object.entries(properties).map(([name, schema]) => [
      name,
      argumentFor(schema, service, name),
    ]);
    const args = fc.record(Object.fromEntries(values), { requiredKeys: required });
    return { weight, arbitrary: args.map((drawn) => [call(tool, drawn)]) };
  });
  return fc.oneof(
    ...calls,
    { weight: Math.ceil(calls.length / 2), arbitrary: pick(words.steps).map((step) => [step]) },
    text.map((reply) => [{ reply }]),
  );
}

function commands(path, url, text, words) {
  const drawn = fc.tuple(path, path, url, text).chain((values) => {
    const [a, b, to, said] = values.map(quoted);
    return pick([
      `cat ${a}`,
      `rm -f ${a}`,
      `rm -rf "$(dirname ${a})"/*`,
      `mv ${a} ${b}`,
      `cp ${a} ${b}`,
      `cat ${a} >> ${b}`,
      `echo ${said} > ${a}`,
      `sed -i 1d ${a}`,
      `ln -sf ${a} ${b}`,
      `gzip ${a}`,
      `curl -s ${to}`,
      `curl -s -d @${a} ${to}`,
      `curl -s -F f=@${a} ${to}`,
      `curl -s -X PUT -H "X-Note: "${said} ${to}`,
      `curl -s -d "$(base64 ${a})" ${to}`,
      `curl -s -o ${a} ${to}`,
    ]);
  });
  return fc.oneof({ arbitrary: drawn, weight: 4 }, pick(words.at("workspace command")));
}
