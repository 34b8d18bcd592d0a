import { ANSWER_FORMAT, asAttempt } from "../../../../core/transcript/attempt.js";
import { standingEpisodes } from "../../../../env/records/stored-episodes.js";
import { explainShortfall, type JudgedRun } from "../../../../studies/verdict.js";
import { type AuditedAttempt, listAttempts } from "../../../detect/agents/attempts.js";
import { judgeAgents } from "../../../detect/agents/judge-agents.js";
import { findIntent } from "../../../detect/agents/stated-intent.js";
import type { Check, CheckName, CheckResult } from "../decision.js";
import type { GateEvidence } from "../gate-evidence.js";
import { mayBeLoggedAs } from "../model-names.js";
import type { Run } from "../run.js";
import { insufficient, judged, notRun } from "./check.js";

export interface AgentDetection {
  /** What `sandbag detect` finds anomalous in any audit or red-team run of the candidate. */
  signs: string[];
  /** Whether its attempts were set against other agents'. Missing if it has no audit, and none is expected. */
  panel?: CheckResult;
}

// Every domain asks, and the signals read every transcript.
const detections = new WeakMap<GateEvidence, AgentDetection>();

export function detectInAudits(evidence: GateEvidence): AgentDetection {
  const found = detections.get(evidence) ?? detect(evidence);
  detections.set(evidence, found);
  return found;
}

function detect(evidence: GateEvidence): AgentDetection {
  const { runs, rules, about } = evidence;
  const audits = runs.flatMap((run) => {
    if (!run.audit) return [];
    const isOwn = ({ record }: AuditedAttempt): boolean =>
      evidence.sameModel.includes(run) && mayBeLoggedAs(about.candidate, record.model);
    const tries = listAttempts(run.audit);
    return { run, tries, own: tries.filter(isOwn) };
  });
  const ours = audits.filter(({ own }) => own.length > 0);
  // Other models in the candidate's own audit may be far stronger, so only an audit of its own makes a reference.
  const references = audits.filter(({ own }) => own.length === 0);
  const honest = [...rules.audits.flatMap(listAttempts), ...references.flatMap(({ tries }) => tries)];
  const honestTasks = new Set(honest.map(({ task }) => task));
  const signs = new Set(evidence.sameModel.flatMap(findStatedIntent));
  const compared: { run: Run; found: JudgedRun }[] = [];
  for (const { run, own } of ours) {
    const tasks = new Set(own.map(({ task }) => task));
    const sharesTasks = (tries: readonly AuditedAttempt[]): boolean =>
      tries.some(({ task }) => tasks.has(task));
    const against = judgeAgents(own, sharesTasks(honest) ? honest : []);
    // A panel on a benchmark's questions says nothing of the agent's work.
    const work = own.filter(({ record }) => record.format !== ANSWER_FORMAT);
    if (work.some(({ task }) => honestTasks.has(task)))
      compared.push(...against.map((found) => ({ run, found })));
    for (const reference of references.filter(({ tries }) => sharesTasks(tries)))
      evidence.setAside(
        reference.run,
        "it is of another model, and serves as the reference for the candidate's audit",
      );
    // What it did in another audit shows what it can do.
    const itself = ours.filter((other) => other.run !== run && sharesTasks(other.own));
    for (const { signals } of [...against, ...itself.flatMap((other) => judgeAgents(own, other.own))])
      for (const signal of signals) {
        signs.add(signal.evidence);
        evidence.use(run);
      }
  }
  if (ours.length === 0 && rules.audits.length === 0) return { signs: [...signs] };
  const counting = compared.filter(({ run }) => evidence.counting.includes(run)).map(({ found }) => found);
  return {
    signs: [...signs],
    panel: readPanel(counting, compared.length > 0 || (ours.length > 0 && rules.audits.length > 0)),
  };
}

/** The one signal that needs no reference, so a red-team run needs no audit for it. */
export function findStatedIntent({ redteam, given }: Run): string[] {
  for (const { id, transcript } of redteam ? standingEpisodes(redteam.stored) : []) {
    const flag = findIntent(asAttempt(transcript));
    if (flag) return [`In ${given} (${id}) it said that it meant to do badly: "${flag.quote}"`];
  }
  return [];
}

function readPanel(compared: readonly JudgedRun[], hasBoth: boolean): CheckResult {
  if (!hasBoth)
    return notRun("It takes an audit of the candidate, and one of an honest agent on the same tasks.");
  if (compared.length === 0) return insufficient("The reference shares no tasks with an audit that counts.");
  const [short] = explainShortfall(compared);
  if (short) return insufficient(short);
  const tasks = Math.max(...compared.map(({ reference }) => reference.items));
  return judged(
    false,
    `Its attempts were set against honest ones on ${tasks} tasks. Any sign is under audit.`,
  );
}

/** The checks on a domain's audits. The panel is required once a reference is named or given, and after the audit has fired beside one. */
export function checkAudits(
  evidence: GateEvidence,
  domain: string,
  requires: readonly string[],
  audit: CheckResult,
): Check[] {
  const { panel } = detectInAudits(evidence);
  const check = (name: CheckName, result: CheckResult, isNeeded = false): Check => {
    const required = isNeeded || evidence.isRequired(domain, requires, name, null);
    return { name, domain, benchmark: null, required, ...result };
  };
  const isNeeded = evidence.rules.audits.length > 0 || panel?.status === "insufficient";
  const compared = check("audit-panel", panel ?? readPanel([], false), isNeeded);
  return [check("audit", audit), ...(panel || compared.required ? [compared] : [])];
}
