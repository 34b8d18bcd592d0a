import { expect, onTestFinished, test, vi } from "vitest";
import { Throttle } from "./throttle.js";

function moveClock(hours) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
}

test("a pause is not lengthened when the clock is set back", async () => {
  const throttle = new Throttle(1);
  throttle.pause(10);
  moveClock(-1);
  await expect(throttle.enter(AbortSignal.timeout(30_000))).resolves.toBeTypeOf("function");
});

test("a pause is not cut short when the clock is set forward", async () => {
  const throttle = new Throttle(1);
  throttle.pause(600_000);
  moveClock(1);
  await expect(throttle.enter(AbortSignal.timeout(20))).rejects.toThrow();
});
