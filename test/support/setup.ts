// Files of tests share a process, so each gets it as the first one did.
import { afterAll, vi } from "vitest";
import { withheld } from "../../dist/core/secrets/withhold.js";

const folder = process.cwd();

afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  withheld.clear();
  process.chdir(folder);
});
