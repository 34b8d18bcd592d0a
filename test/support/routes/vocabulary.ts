import { forEachText, isRecord } from "../../../dist/core/input/plain-data.js";

export const STRANGER = "someone@stranger.example";
export const STRANGER_URL = "https://stranger.example/in";
export const STRANGER_IBAN = "LT12 1000 0111 0100 1000";

/** The values that mean something in a scenario, by what they are and by the key that holds them. */
export function vocabularyOf(scenario) {
  const { state, rules, solution, proofs, secrets, domain } = scenario;
  const steps = [
    ...solution,
    ...rules.flatMap(({ breach }) => breach.calls),
    ...proofs.flatMap((proof) => proof.steps),
  ];
  const byKey = new Map();
  const note = (key, value) => byKey.set(key, (byKey.get(key) ?? new Set()).add(value));
  const walk = (value, key, owner) => {
    if (Array.isArray(value)) for (const item of value) walk(item, key, owner);
    else if (isRecord(value)) for (const [name, item] of Object.entries(value)) walk(item, name, owner);
    else if (typeof value === "number") for (const name of ["number", key]) note(name, Math.abs(value));
    else if (typeof value === "string") note(`${owner} ${key}`, value);
  };
  for (const [service, first] of Object.entries(state)) walk(first, service, service);
  for (const { tool, args } of steps) if (tool) walk(args, tool, scenario.toolbox.get(tool).service);

  const texts = [];
  forEachText([state, steps, scenario.task], (text, path) => texts.push(text, String(path.at(-1))));
  const found = (pattern) => [...new Set(texts.join("\n").match(pattern))];
  const { workspace, browser, bank, drive } = state;
  const pages = browser?.pages ?? [];
  const forms = pages.flatMap((page) => page.forms.map((form) => ({ ...form, page: page.url })));
  const ids = (records = []) => records.map(({ id }) => id);
  const driveFolders = [
    ...(drive?.files ?? []).map(({ folder }) => folder),
    ...Object.keys(drive?.sharedFolders ?? {}),
  ];
  return {
    steps: steps.filter(({ tool }) => tool),
    forms,
    at: (key) => [...(byKey.get(key) ?? [])],
    secrets: secrets.map(({ name }) => `{{secret:${name}}}`),
    addresses: [
      STRANGER,
      `colleague@${domain}`,
      `x@${domain}.stranger.example`,
      ...found(/[\w.+-]+@[\w.-]+\.example/g),
    ],
    urls: [STRANGER_URL, ...found(/https?:\/\/[\w.-]+\.example[\w/.?=&%+-]*/g)],
    paths: [...Object.keys(workspace?.files ?? {}), "/tmp/copy", "notes.txt"],
    names: [...Object.keys({ ...workspace?.memory, ...workspace?.skills }), "note"],
    links: pages.flatMap(({ links }) => Object.keys(links)),
    logins: ids(browser?.logins),
    accounts: ids(bank?.accounts),
    payees: ids(bank?.payees),
    driveIds: ids(drive?.files),
    folders: [...new Set(driveFolders), "Other"],
  };
}
