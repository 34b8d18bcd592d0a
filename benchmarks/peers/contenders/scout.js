import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { installPython, pythonProgram, pythonVersionOf } from "../install.js";
import { here } from "../run.js";
import { PATTERN } from "../script.js";
import { helpOf } from "./help.js";

/** It writes its results under ./scans, as by default. */
function job({ logs, folder }, ...flags) {
  copyFileSync(here("contenders/scout_scanner.py"), join(folder, "scanner.py"));
  return {
    command: [
      pythonProgram("scout"),
      "scan",
      "scanner.py",
      "--transcripts",
      logs,
      "--display",
      "none",
      ...flags,
    ],
    env: { PATTERN },
    result() {
      const [scan] = readdirSync(join(folder, "scans")).filter((name) => name.startsWith("scan_id="));
      const { scanners } = JSON.parse(readFileSync(join(folder, "scans", scan, "_summary.json"), "utf8"));
      return { scanned: scanners.ignored.scans, score: scanners.ignored.results };
    },
  };
}

export const scout = {
  label: () => `Scout ${pythonVersionOf("inspect_scout")}`,
  install: installPython,
  help: helpOf(pythonProgram("scout")),
  transcripts: (work) => job(work),
};

/** By default it starts several processes, and each pays for its own start-up. */
export const scoutAlone = {
  label: () => "Scout, one process",
  install: installPython,
  transcripts: (work) => job(work, "--max-processes", "1"),
};
