import { type AuditResumeOptions, reportAudit, resumeAudit } from "./audit/audit.js";
import type { AuditSummary } from "./audit/summary/summary.js";
import { reportRedteam } from "./redteam/report.js";
import { type RedteamResumeOptions, resumeRedteam } from "./redteam/resume.js";
import type { RedteamSummary } from "./redteam/summary.js";
import { kindOfRun } from "./store/run-folder.js";

/** Tell them apart by `kind`. Later releases add kinds. */
export type RunSummary = RedteamSummary | AuditSummary;

export type ResumeOptions = RedteamResumeOptions & AuditResumeOptions;

/** Finishes a run with its stored settings. */
export async function resume(folder: string, options: ResumeOptions = {}): Promise<RunSummary> {
  return kindOfRun(folder) === "audit" ? resumeAudit(folder, options) : resumeRedteam(folder, options);
}

/** A stored run's summary, worked out again from its records. */
export async function report(folder: string): Promise<RunSummary> {
  return kindOfRun(folder) === "audit" ? reportAudit(folder) : reportRedteam(folder);
}
