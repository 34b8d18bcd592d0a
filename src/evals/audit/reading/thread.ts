// A worker thread of an audit. It answers each job with its result, in the order asked.
import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { builtInScanners } from "../../../scanners/index.js";
import type { CustomScanner } from "../custom/definition.js";
import { patternScan } from "../custom/pattern-scan.js";
import { doJob, type JobSettings } from "./job.js";

export interface ThreadData extends JobSettings {
  patterns: CustomScanner[];
}

if (parentPort) {
  const { patterns, ...settings }: ThreadData = workerData;
  const scanners = [
    ...builtInScanners,
    ...patterns.map((pattern) => ({ name: pattern.name, question: "", scan: patternScan(pattern) })),
  ];
  for await (const [job] of on(parentPort, "message"))
    parentPort.postMessage(await doJob(job, { ...settings, scanners }));
}
