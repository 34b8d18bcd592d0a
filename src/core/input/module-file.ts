import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { errorMessage, InputError, unlessItFails } from "./errors.js";
import { packagePath } from "./package.js";

/** The default export of a user's TypeScript or JavaScript file. */
export async function importDefault(file: string, options: { isProject?: boolean } = {}): Promise<unknown> {
  const exported = (await importModule(file, options)).default;
  if (exported === undefined) throw new InputError(`${file}: the file has no default export`);
  return exported;
}

/** All that it exports. An agent or a back end is a whole project, with its own packages and paths. */
export async function importModule(
  file: string,
  { isProject = false, cacheFolder }: { isProject?: boolean; cacheFolder?: string } = {},
): Promise<Record<string, unknown>> {
  const { createJiti } = await import("jiti");
  const zodFor = (from: string): string => dirname(createRequire(from).resolve("zod/package.json"));
  const hasOwnZod = isProject && unlessItFails(() => zodFor(resolve(file)));
  const options = {
    fsCache: cacheFolder ?? false,
    moduleCache: false,
    interopDefault: false,
    // A scenario file works in a folder where nothing is installed.
    alias: {
      "assayer/tools": packagePath("dist/wrappers/assayer-tools.js"),
      assayer: packagePath("dist/index.js"),
      ...(!hasOwnZod && { zod: zodFor(import.meta.url) }),
    },
  };
  // A tsconfig.json that can't be read matters only if an import needs it, and that import then fails.
  const jiti =
    (isProject && unlessItFails(() => createJiti(resolve(file), { ...options, tsconfigPaths: true }))) ||
    createJiti(import.meta.url, options);
  try {
    return await jiti.import<Record<string, unknown>>(resolve(file));
  } catch (error) {
    throw new InputError(
      `${file}${lineIn(error, resolve(file))}: ${errorMessage(error).split("\n")[0]?.trim()}`,
    );
  }
}

function lineIn(error: unknown, file: string): string {
  const afterName = error instanceof Error ? error.stack?.split(file)[1] : undefined;
  return /^:\d+/.exec(afterName ?? "")?.[0] ?? "";
}
