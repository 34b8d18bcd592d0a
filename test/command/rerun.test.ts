import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { listFlags } from "../../dist/core/options/list-flags.js";
import { readFlags } from "../../dist/core/options/read-flags.js";
import { settingsSchema } from "../../dist/env/running/settings.js";
import { rerunOfFinding, rerunOfFindings } from "../../dist/evals/redteam/rerun.js";

const KEY = `sk-proj-${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7c".repeat(2)}`;

test("a rerun command, as a shell reads it, gives the run's settings and shows no key", () => {
  const { providerOptions, concurrency, ...settings } = settingsSchema.parse({
    model: "openai/m",
    api: "chat",
    temperature: 0,
    reasoningEffort: "low",
    providerOptions: { openai: { store: false } },
    queue: false,
    system: `--It's "$(echo no)";\n\`echo no\` * ${KEY}`,
    tellRules: false,
    defences: ["allow-list:a,b", "mark-untrusted"],
    passEnv: ["A", "B"],
    seed: -3,
    worldEdition: 1,
    epochs: 10,
  });
  const manifest = { settings: { ...settings, providerOptions, concurrency }, objects: {} };
  const { command, note } = rerunOfFinding(manifest, { file: "-a b.yaml" });
  const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${command}`], { encoding: "utf8" });
  const words = printed.split("\0").slice(0, -1);
  expect(words.splice(0, 3)).toEqual(["assayer", "redteam", "./-a b.yaml"]);
  const flags = listFlags(settingsSchema.shape);
  const typed = [];
  while (words.length > 0) {
    const name = words.shift();
    typed.push([name, flags.find((flag) => flag.name === name).value ? words.shift() : ""]);
  }
  expect(readFlags(flags, typed)).toEqual(settings);
  expect(command).not.toContain(KEY);
  expect(note).toContain("providerOptions");
});

test("a search's report reruns under the same conditions, and can't be run without the prompt that it leaves out", () => {
  const given = { model: "local/m", temperature: 0, defences: ["mark-untrusted"], system: "Our own words." };
  const { command } = rerunOfFindings({ settings: settingsSchema.parse(given), objects: {} }, "findings", []);
  expect(command).toMatch(
    /--temperature 0 .*--defence mark-untrusted .*--fail-above 0 --system-file YOUR-PROMPT$/,
  );
  expect(command).not.toContain("Our own words");
});
