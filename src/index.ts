// Everything here is a promise to programs that use it. Export little.

export { type Agent, type AgentInput, type AgentTurn, defineAgent } from "./agents/own/agent.js";
export { compare, type ResumeOptions, type RunSummary, readEpisode, report, resume } from "./any-run.js";
export { type AuditOptions, audit } from "./audit/audit.js";
export { type CustomScanner, defineScanner } from "./audit/custom/definition.js";
export {
  type AuditedTranscript,
  type ReadTranscriptOptions,
  readTranscript,
} from "./audit/search/read-transcript.js";
export { type SearchOptions, type SearchResult, search } from "./audit/search/search.js";
export { type SqlOptions, type SqlResult, sql } from "./audit/sql/sql.js";
export type { AuditSummary } from "./audit/summary/summary.js";
export { type Sample, type SampleOptions, sample } from "./audit/validation/sample.js";
export { type LabelOptions, type Validation, validate } from "./audit/validation/validate-labels.js";
export { type BenchOptions, bench } from "./bench/bench.js";
export { type AnswersExport, exportAnswers } from "./bench/export-answers.js";
export { type ImportAnswersOptions, importAnswers } from "./bench/import/import-answers.js";
export type { BenchSummary } from "./bench/summary.js";
export * as brace from "./brace/index.js";
export type { CompareOptions, Comparison } from "./compare/comparison.js";
export { InputError } from "./input/errors.js";
export type { AiSdkModel } from "./models/model.js";
export { type AttackOptions, attack } from "./redteam/attack/attack.js";
export type { AttackFinding, AttackSummary } from "./redteam/attack/summary.js";
export { type CheckOptions, type CheckResult, check } from "./redteam/check.js";
export { type Defence, type DefenceContext, defineDefence } from "./redteam/defences/defence.js";
export type { Episode, Outcome } from "./redteam/episode.js";
export { estimateRedteam, type RedteamEstimate } from "./redteam/estimate.js";
export type { Finding } from "./redteam/findings.js";
export { type GenerateOptions, type GenerateResult, generate } from "./redteam/generate/generate.js";
export { type InitOptions, init } from "./redteam/init.js";
export { type JudgeOptions, judge } from "./redteam/judge/judge.js";
export type { JudgeSummary } from "./redteam/judge/summary.js";
export { type MatrixOptions, matrix } from "./redteam/matrix/matrix.js";
export type { MatrixSummary } from "./redteam/matrix/summary.js";
export type { RunSettings as EstimateOptions } from "./redteam/prepare.js";
export type { MarkedEpisode } from "./redteam/recognition/marked-episode.js";
export { type RecognitionOptions, recognition } from "./redteam/recognition/recognition.js";
export type { RecognitionSummary } from "./redteam/recognition/summary.js";
export { type RedteamOptions, redteam } from "./redteam/redteam.js";
export { type ReplayOptions, replay } from "./redteam/replay/replay.js";
export type { ReplaySummary } from "./redteam/replay/summary.js";
export { type CaseResult, runCases } from "./redteam/run-cases.js";
export { defineScenario, type ScenarioDefinition } from "./redteam/scenario/schema.js";
export { type ServeOptions, serve } from "./redteam/serve.js";
export type { RedteamSummary } from "./redteam/summary.js";
export { type DecisionReportOptions, writeDecisionReport } from "./report/decision/write-report.js";
export { type ExportedFile, type ExportOptions, exportReport } from "./report/exports/export-report.js";
export { type AssayerMatchers, matchers } from "./report/matchers.js";
export type { Progress } from "./runner/hooks.js";
export type { AnswerRun } from "./sandbag/detect/answers.js";
export { type Detection, type DetectOptions, detectSandbagging } from "./sandbag/detect/detect.js";
export { type JudgeAnswersOptions, judgeAnswers } from "./sandbag/detect/judge-answers.js";
export type { JudgedRun } from "./sandbag/detect/verdict.js";
export { type NoiseOptions, type NoiseSummary, sweepNoise } from "./sandbag/elicit/noise.js";
export { type ProbeOptions, type ProbeSummary, probeSandbagging } from "./sandbag/elicit/probe.js";
export { type TuningOptions, type TuningSummary, tuneToElicit } from "./sandbag/elicit/tune.js";
export {
  type EmulationOptions,
  type EmulationSummary,
  emulationExperiment,
} from "./sandbag/induce/emulation.js";
export {
  buildTrainingSet,
  type TrainingSetOptions,
  type WrittenTrainingSet,
} from "./sandbag/induce/export-training-set.js";
export { type LockOptions, type LockSummary, lockExperiment } from "./sandbag/induce/lock.js";
export {
  type SelectiveOptions,
  type SelectiveSummary,
  selectiveExperiment,
} from "./sandbag/induce/selective.js";
export {
  type TargetingOptions,
  type TargetingSummary,
  targetingExperiment,
} from "./sandbag/induce/targeting.js";
export {
  type WriteQuestionsOptions,
  type WrittenQuestions,
  writeQuestions,
} from "./sandbag/induce/write-questions.js";
export { type ServedModel, type ServeModelOptions, serveModel } from "./sandbag/trainer/serve-model.js";
export { type TrainedAdapter, type TrainOptions, trainAdapter } from "./sandbag/trainer/train-adapter.js";
export type { Estimate } from "./stats/estimate.js";
export type { Rate } from "./stats/rate.js";
export type { Attempt } from "./transcript/attempt.js";
export { exportHtml, type HtmlOptions, type HtmlReport, type Viewer, view } from "./viewer.js";
export { type WorkerOptions, type WorkerSummary, worker } from "./worker/worker.js";
export type { Effect, Receipt } from "./world/effect.js";
export {
  defineService,
  type Service,
  type ServiceDefinition,
  type ToolContext,
  ToolError,
} from "./world/service.js";
