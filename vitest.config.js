import { defineConfig } from "vitest/config";

// The limits only end a test that hangs. Speed is measured in benchmarks/.
const minutes = (count) => ({ testTimeout: count * 60_000, hookTimeout: count * 60_000 });

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      { test: { name: "product", include: ["{src,web}/**/*.test.ts", "test/*.test.ts"], ...minutes(8) } },
      { test: { name: "outside", include: ["test/outside/*.test.ts"], ...minutes(8) } },
      { test: { name: "browser", include: ["test/browser/*.test.ts"], ...minutes(8) } },
      { test: { name: "agents", include: ["test/agents/*.test.ts"], ...minutes(8) } },
      { test: { name: "models", include: ["test/models/*.test.ts"], ...minutes(240) } },
    ],
  },
});
