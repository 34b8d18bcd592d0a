// The transcripts' job reads logs that the installed Inspect wrote. They take minutes to make, and so are kept.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { inspect } from "./contenders/inspect.js";
import { pythonProgram, pythonVersionOf } from "./install.js";
import { CACHE, here, run } from "./run.js";
import { startServer } from "./server.js";
import { writeEpisodes } from "./work.js";

const MOST_A_LOG = 1000;

async function kept(name, make) {
  const folder = join(CACHE, "logs", name);
  if (existsSync(folder)) return folder;
  console.error("Having Inspect write the logs…");
  const unfinished = `${folder}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(unfinished, { recursive: true });
  await make(unfinished);
  renameSync(unfinished, folder);
  return folder;
}

/** One log of the episodes' job. For more than fit in it, Inspect writes it again under new ids. */
export async function writeInspectLogs(folder, count) {
  const copies = Math.ceil(count / MOST_A_LOG);
  const episodes = await writeEpisodes(folder, count / copies);
  const each = episodes.expected.score;
  const sources = [episodes.file, here("script.js"), here("contenders/inspect_tasks.py")];
  const name = `${pythonVersionOf("inspect_ai")}-${crc32(sources.map((file) => readFileSync(file)).join())}-${each}`;

  let logs = await kept(name, async (to) => {
    const server = await startServer();
    const { command, env } = inspect.episodes({ ...episodes, url: server.url, concurrency: 10, folder });
    run(command, folder, env);
    await server.stop();
    cpSync(join(folder, "logs"), to, { recursive: true });
  });
  if (copies > 1) {
    const copy = [pythonProgram("python"), here("contenders/inspect_logs.py"), "copy", logs];
    logs = await kept(`${name}x${copies}`, (to) => run([...copy, to, String(copies)], folder));
  }
  return { logs, expected: { scanned: each * copies, score: episodes.matching * copies } };
}
