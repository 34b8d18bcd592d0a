import { writeFileSync } from "node:fs";
import { settingsJsonSchema } from "../dist/env/running/settings.js";
import { scenarioJsonSchema } from "../dist/env/scenarios/schema.js";

for (const [name, schema] of Object.entries({
  scenario: scenarioJsonSchema(),
  settings: settingsJsonSchema(),
})) {
  writeFileSync(
    new URL(`../schemas/${name}.schema.json`, import.meta.url),
    `${JSON.stringify(schema, null, 2)}\n`,
  );
}
