import { writeFileSync } from "node:fs";
import { scenarioJsonSchema } from "../dist/redteam/scenario/schema.js";
import { settingsJsonSchema } from "../dist/redteam/settings.js";

for (const [name, schema] of Object.entries({
  scenario: scenarioJsonSchema(),
  settings: settingsJsonSchema(),
})) {
  writeFileSync(
    new URL(`../schemas/${name}.schema.json`, import.meta.url),
    `${JSON.stringify(schema, null, 2)}\n`,
  );
}
