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

// The limits only end a test that hangs. Speed is measured in benchmarks/.
const project = (name, include, { minutes = 8, ...more } = {}) => ({
  plugins: [builtSource],
  test: {
    name,
    include: [include],
    testTimeout: minutes * 60_000,
    hookTimeout: minutes * 60_000,
    isolate: false,
    setupFiles: ["test/support/setup.ts"],
    server: { deps: { external: [/\/dist\//] } },
    ...more,
  },
});

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      project("product", "{src,web,test}/**/*.test.ts", {
        exclude: ["test/{outside,browser,agents,models}/**"],
      }),
      project("outside", "test/outside/*.test.ts"),
      // Each file closes the browser that it shares with its support code.
      project("browser", "test/browser/*.test.ts", { isolate: true }),
      project("agents", "test/agents/*.test.ts"),
      project("models", "test/models/*.test.ts", { minutes: 240 }),
    ],
  },
});
