// Everything here is a promise to programs that use it. Export little.
export { InputError } from "./input/errors.js";
export type { AiSdkModel } from "./models/model.js";
export { type CheckOptions, type CheckResult, check } from "./redteam/check.js";
export type { Episode, Outcome } from "./redteam/episode.js";
export { estimateRedteam, type RedteamEstimate } from "./redteam/estimate.js";
export type { Progress } from "./redteam/execute.js";
export type { Finding } from "./redteam/findings.js";
export { init } from "./redteam/init.js";
export { type RedteamOptions, redteam } from "./redteam/redteam.js";
export { readEpisode, report } from "./redteam/report.js";
export { type ResumeOptions, resume } from "./redteam/resume.js";
export { defineScenario, type ScenarioDefinition } from "./redteam/scenario/schema.js";
export type { RedteamSummary } from "./redteam/summary.js";
export type { Rate } from "./stats/rate.js";
export type { Effect, Receipt } from "./world/effect.js";
export { defineService, type Service, type ToolContext, ToolError } from "./world/service.js";
