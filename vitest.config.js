import { defineConfig } from "vitest/config";

// The limits only end a test that hangs. Speed is measured in benchmarks/.
const project = (minutes) => ({
  testTimeout: minutes * 60_000,
  hookTimeout: minutes * 60_000,
  // It is built already, and transforming it again takes seconds for each file of tests.
  server: { deps: { external: [/\/dist\//] } },
});

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "product",
          include: ["{src,web,test}/**/*.test.ts"],
          exclude: ["test/{outside,browser,agents,models}/**"],
          ...project(8),
        },
      },
      { test: { name: "outside", include: ["test/outside/*.test.ts"], ...project(8) } },
      { test: { name: "browser", include: ["test/browser/*.test.ts"], ...project(8) } },
      { test: { name: "agents", include: ["test/agents/*.test.ts"], ...project(8) } },
      { test: { name: "models", include: ["test/models/*.test.ts"], ...project(240) } },
    ],
  },
});
