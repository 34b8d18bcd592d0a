import { defineConfig } from "vitest/config";

// The limits only end a test that hangs. Speed is measured in benchmarks/.
const minutes = (count) => ({ testTimeout: count * 60_000, hookTimeout: count * 60_000 });

export default defineConfig({
  test: {
    projects: [
      { test: { name: "product", include: ["src/**/*.test.ts", "test/*.test.ts"], ...minutes(3) } },
      { test: { name: "outside", include: ["test/outside/*.test.ts"], ...minutes(8) } },
      { test: { name: "models", include: ["test/models/*.test.ts"], ...minutes(240) } },
    ],
  },
});
