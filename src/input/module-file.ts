import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { InputError, messageOf } from "./errors.js";
import { packagePath } from "./package.js";

/** The default export of a user's TypeScript or JavaScript file. */
export async function importDefault(file: string): Promise<unknown> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, {
    fsCache: false,
    moduleCache: false,
    interopDefault: false,
    // A scenario file works in a folder where nothing is installed.
    alias: {
      assayer: packagePath("dist/index.js"),
      zod: dirname(createRequire(import.meta.url).resolve("zod/package.json")),
    },
  });
  let exported: unknown;
  try {
    exported = (await jiti.import<{ default?: unknown }>(resolve(file))).default;
  } catch (error) {
    throw new InputError(
      `${file}${lineIn(error, resolve(file))}: ${messageOf(error).split("\n")[0]?.trim()}`,
    );
  }
  if (exported === undefined) throw new InputError(`${file}: the file has no default export`);
  return exported;
}

function lineIn(error: unknown, file: string): string {
  const afterName = error instanceof Error ? error.stack?.split(file)[1] : undefined;
  return /^:\d+/.exec(afterName ?? "")?.[0] ?? "";
}
