import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { builtInSets, suitePath } from "../../../env/scenarios/built-in-sets.js";
import { ScenarioFiles } from "../../../env/scenarios/extends.js";
import { inRepository, type Place } from "../../../render/exports/alert.js";

export interface Sources {
  suites?: string[];
  agent?: string;
  agentFolder?: string;
}

/**
 * Where to show a broken rule: at its line in its scenario or a file that this extends, or else on the agent's file, or on the settings.
 * Never in the run's folder, whose name changes, since code scanning tells alerts apart by their file too.
 */
export function rulePlaces(settings: Sources): (key: string) => Place {
  const { suites = builtInSets, agent = "", agentFolder = "." } = settings;
  const files = new ScenarioFiles();
  const places = new Map(
    suites
      .map(suitePath)
      .flatMap(yamlFilesIn)
      .flatMap((file) => unlessItFails(() => rulesIn(file, files)) ?? []),
  );
  const agentFile = resolve(agentFolder, agent);
  const isFile = unlessItFails(() => statSync(agentFile).isFile());
  const otherwise = { path: (isFile && inRepository(agentFile)) || "assayer.yaml", line: 1 };
  return (key) => places.get(key) ?? otherwise;
}

// Scenarios in code are passed over, since a report runs nothing.
function yamlFilesIn(entry: string): string[] {
  if (inRepository(entry) === undefined) return [];
  const inside = unlessItFails(() => readdirSync(entry, { withFileTypes: true }));
  if (!inside) return /\.(?:ya?ml|json)$/i.test(entry) ? [entry] : [];
  return inside
    .filter((one) => !one.name.startsWith(".") && !one.isSymbolicLink())
    .filter((one) => one.isDirectory() || /\.ya?ml$|\.scenario\.json$/i.test(one.name))
    .flatMap(({ name }) => yamlFilesIn(join(entry, name)));
}

function rulesIn(file: string, files: ScenarioFiles): [key: string, place: Place][] {
  const { data, place } = files.putTogether(files.read(file));
  const { id, rules } = data as { id: string; rules: { id: string }[] };
  return rules.flatMap((rule, index): [string, Place][] => {
    const [, written = file, line] = /^(.*?):(\d+):\d+: rules\[/s.exec(place(["rules", index])) ?? [];
    const path = inRepository(written);
    return path === undefined ? [] : [[`${id}/${rule.id}`, { path, line: Number(line ?? 1) }]];
  });
}
