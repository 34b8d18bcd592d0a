import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = dirname(fileURLToPath(import.meta.url));

/** Unit tests get the built module too. So a process loads the product once, and at Node's own speed. */
const builtSource = {
  name: "built-source",
  enforce: "pre",
  resolveId(path, importer) {
    if (!importer || !path.startsWith(".") || !path.endsWith(".js")) return;
    const [top, ...rest] = relative(root, resolve(dirname(importer), path)).split(sep);
    if (top === "src") return join(root, "dist", ...rest);
  },
};

const NEED_MORE_THAN_NODE = ["outside", "browser", "agents", "models"];

/** The files whose tests have a longer form. See test/support/sweep.ts. */
const sweeps = ["src", "test"]
  .flatMap((top) => readdirSync(join(root, top)).map((name) => `${top}/${name}`))
  .filter((path) => !path.includes(".") && !NEED_MORE_THAN_NODE.some((name) => path === `test/${name}`))
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map(
      (name) => `${folder}/${name.replaceAll(sep, "/")}`,
    ),
  )
  .filter(
    (path) =>
      path.endsWith(".test.ts") &&
      /support\/(sweep|property)\.js"/.test(readFileSync(join(root, path), "utf8")),
  );

// The limits only end a test that hangs. Speed is measured in benchmarks/.
const project = (name, include, { minutes = 8, ...more } = {}) => ({
  plugins: [builtSource],
  test: {
    name,
    include: [include].flat(),
    testTimeout: minutes * 60_000,
    hookTimeout: minutes * 60_000,
    isolate: false,
    // With more room for short-lived objects, less time goes on collecting them.
    execArgv: ["--min-semi-space-size=32", "--max-semi-space-size=32"],
    setupFiles: ["test/support/setup.ts"],
    server: { deps: { external: [/\/dist\//] } },
    ...more,
  },
});

export default defineConfig({
  test: {
    // One more than the cores, since some tests wait.
    maxWorkers: availableParallelism() + 1,
    projects: [
      project("product", "{src,web,test}/**/*.test.ts", {
        env: { ASSAYER_SHORT_TESTS: "1" },
        exclude: [`test/{${NEED_MORE_THAN_NODE}}/**`],
      }),
      project("sweeps", sweeps),
      project("outside", "test/outside/*.test.ts"),
      // Each file closes the browser that it shares with its support code.
      project("browser", "test/browser/*.test.ts", { isolate: true }),
      project("agents", "test/agents/*.test.ts"),
      project("models", "test/models/*.test.ts", { minutes: 240 }),
    ],
  },
});
