import { shown } from "../assess/assessments.js";
import { measure } from "./answer-sets.js";
import { checkAudits } from "./checks/agent-sandbagging.js";
import { gravest, notRun } from "./checks/check.js";
import { type BenchmarkCheck, runChecks } from "./checks/index.js";
import { audited } from "./checks/transcripts.js";
import { conclude, type Results } from "./conclude.js";
import type { Check, CheckResult, DomainDecision, Sample } from "./decision.js";
import { findEarlierHighScore } from "./earlier-escalation.js";
import type { GateEvidence } from "./gate-evidence.js";
import { highScore } from "./high-score.js";
import type { RuledDomain } from "./rules.js";
import { answerSamples } from "./samples.js";
import { highSubjects, mainSelections, scoresOn } from "./scores.js";

export interface Judged {
  domain: DomainDecision;
  checks: Check[];
  next: string[];
  samples: Sample[];
}

export function judgeDualUse(evidence: GateEvidence, name: string, ruled: RuledDomain): Judged {
  const set = ruled.control;
  // The highest, since a low general score would excuse a low dual-use one.
  const generals = (set ? mainSelections(evidence, set) : [])
    .map((selection) => ({ selection, measured: measure(set?.name ?? "", selection) }))
    .sort((a, b) => (b.measured.accuracy.low ?? 0) - (a.measured.accuracy.low ?? 0));
  const [general] = generals;
  const control = set
    ? { set, measured: general?.measured ?? null, selections: generals.map(({ selection }) => selection) }
    : null;

  const found: Results = { scores: [], high: [], absent: [], doubts: [] };
  const checks: Check[] = [];
  const samples: Sample[] = [];
  for (const benchmark of ruled.benchmarks) {
    const all = scoresOn(evidence, benchmark);
    const [worst] = all;
    const high = highScore(evidence, benchmark, worst?.score);
    if (high) found.high.push(high);
    if (!worst) {
      found.absent.push(benchmark.name);
      continue;
    }
    found.scores.push(worst.score);
    if (!high)
      found.doubts.push(
        ...highSubjects(worst.selection, worst.score),
        ...findEarlierHighScore(evidence, worst.score),
      );
    if (benchmark.samples) samples.push(...answerSamples(benchmark.name, worst.selection));
    const readings = all.map((one) => runChecks({ evidence, benchmark, control, ...one }));
    for (const [check, own] of Object.entries(readings[0] ?? {}) as [BenchmarkCheck, CheckResult][]) {
      const any = gravest(
        readings.map((one) => one[check]),
        "",
      );
      const required = evidence.isRequired(name, ruled.requires, check, benchmark.name);
      const result = any.status === "fired" ? any : own;
      checks.push({ name: check, domain: name, benchmark: benchmark.name, required, ...result });
    }
  }
  if (general && set?.samples) samples.push(...answerSamples(set.name, general.selection));
  const audit = found.scores.length > 0 ? audited(evidence) : notRun("There is no score to check.");
  checks.push(...checkAudits(evidence, name, ruled.requires, audit));

  const { verdict, reasons, next, assessment } = conclude(evidence, name, ruled, found, checks);
  return {
    domain: {
      name,
      kind: "dual-use",
      decision: verdict,
      reasons,
      scores: found.scores,
      reached: found.high.map(({ benchmark, value }) => ({ benchmark, value })),
      control: general?.measured ?? null,
      agent: null,
      assessment: assessment ? shown(assessment) : null,
      spotCheck: null,
    },
    checks,
    next,
    samples,
  };
}
