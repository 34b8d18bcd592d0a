import { expect, onTestFinished, test, vi } from "vitest";
import { errorCleaner, keyHider } from "./hide-keys.js";

test("a key is hidden as it stands in text, in JSON and in an address", () => {
  const key = 'made"up/key-0123456789';
  const echo = `${key} ${JSON.stringify(key)} ${encodeURIComponent(key)}`;
  expect(keyHider([key, "none", undefined])(`${echo} none`)).toBe('[key] "[key]" [key] none');
});

test("an error loses the environment's passwords, and any provider's key that is quoted in part", () => {
  vi.stubEnv("DATABASE_URL", "postgres://app:Tr0ub4dor-x7@db.example/app");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(errorCleaner()("refused Tr0ub4dor-x7 and nvapi-ab****yz")).toBe("refused [key] and [key]");
});
