// Builds again after each change. It looks at the files' times, since Node 20's watcher on Linux loses a file that is replaced.
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { sourcesChanged } from "./sources.js";

console.error("Watching src/ and web/. Ctrl-C stops.");
for (let built = sourcesChanged(); ; await sleep(300)) {
  const latest = sourcesChanged();
  if (latest === built) continue;
  built = latest;
  const started = performance.now();
  const { status } = spawnSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.error(status === 0 ? `Built in ${seconds} s.` : "The build failed.");
}
