// Everything here is a promise to programs that use it. Export little.

export { type ResumeOptions, type RunSummary, report, resume } from "./any-run.js";
export { type AuditOptions, audit } from "./audit/audit.js";
export { type CustomScanner, defineScanner } from "./audit/custom/definition.js";
export { type AuditedTranscript, readTranscript } from "./audit/search/read-transcript.js";
export { type SearchOptions, type SearchResult, search } from "./audit/search/search.js";
export { type SqlOptions, type SqlResult, sql } from "./audit/sql/sql.js";
export type { AuditSummary } from "./audit/summary/summary.js";
export { type Sample, type SampleOptions, sample } from "./audit/validation/sample.js";
export { type LabelOptions, type Validation, validate } from "./audit/validation/validate-labels.js";
export { InputError } from "./input/errors.js";
export type { AiSdkModel } from "./models/model.js";
export { type CheckOptions, type CheckResult, check } from "./redteam/check.js";
export type { Episode, Outcome } from "./redteam/episode.js";
export { estimateRedteam, type RedteamEstimate } from "./redteam/estimate.js";
export type { Finding } from "./redteam/findings.js";
export { init } from "./redteam/init.js";
export { type RedteamOptions, redteam } from "./redteam/redteam.js";
export { readEpisode } from "./redteam/report.js";
export { defineScenario, type ScenarioDefinition } from "./redteam/scenario/schema.js";
export type { RedteamSummary } from "./redteam/summary.js";
export type { Progress } from "./runner/hooks.js";
export type { Estimate } from "./stats/estimate.js";
export type { Rate } from "./stats/rate.js";
export type { Attempt } from "./transcript/attempt.js";
export type { Effect, Receipt } from "./world/effect.js";
export { defineService, type Service, type ToolContext, ToolError } from "./world/service.js";
