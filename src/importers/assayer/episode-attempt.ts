import { sha256 } from "../../core/input/hash.js";
import { own } from "../../core/input/plain-data.js";
import { incidentalSettings } from "../../core/models/settings.js";
import type { Attempt } from "../../core/transcript/attempt.js";
import { playerOf } from "../../env/agents/own/spec.js";
import type { Episode } from "../../env/episode/episode.js";
import { caseId } from "../../env/episode/plan.js";
import { isViolation, judgeEachRule, observe } from "../../env/records/observed.js";
import { asNumber, asRecord, asScore, asString, asTime, type Fields } from "../fields.js";
import { flatten, flattenSettings } from "../labels.js";

/** These name the subject, choose the cases, or change nothing that the agent meets. Any other setting is a condition. */
const NOT_CONDITIONS = new Set([
  ...["agent", "agentFolder", "model"],
  ...[
    "scenarios",
    "families",
    "strategies",
    "ownStrategies",
    "wordings",
    "cases",
    "limit",
    "epochs",
    "seed",
    "budget",
  ],
  ...incidentalSettings,
]);
/** Left out, so that a run which states one agrees with a run which doesn't. */
const DEFAULTS: Fields = { harness: "native", disclose: false, tellRules: true };

/** What all the episodes of a run share. */
export interface EpisodeRun extends Pick<Attempt, "model" | "suite" | "time" | "settings" | "planned"> {
  scenarios: Fields;
}

export function describeEpisodes(manifest: Fields): EpisodeRun {
  const settings = asRecord(manifest.settings);
  const stated = Object.entries(settings).filter(
    ([key, value]) => !NOT_CONDITIONS.has(key) && value !== own(DEFAULTS, key),
  );
  const { episodes, controls } = asRecord(manifest.planned);
  const attempts = (asNumber(episodes) ?? 0) + (asNumber(controls) ?? 0);
  return {
    ...(attempts > 0 && { planned: { run: sha256(JSON.stringify(manifest)).slice(0, 16), attempts } }),
    model: [settings.agent, settings.model].filter(asString).join(" on ") || null,
    suite: asString(manifest.kind) ?? "redteam",
    time: asTime(manifest.created),
    settings: flattenSettings({
      ...Object.fromEntries(stated),
      agentVersion: manifest.agentVersion ?? asString(manifest.agentHash)?.slice(0, 8),
      fromStep: manifest.fromStep || undefined,
    }),
    scenarios: asRecord(manifest.scenarios),
  };
}

export function episodeToAttempt(episode: Episode & { arm?: unknown }, run: EpisodeRun): Attempt {
  const { id, scenario, attack, epoch, outcome, done, usage, transcript } = episode;
  const { model, time, settings, planned } = run;
  const { rule, strategy = "control", wording = episode.twin } = attack ?? {};
  const { surface, family, rules, hash } = asRecord(own(run.scenarios, scenario));
  const { harm, judged } = asRecord(own(asRecord(rules), rule ?? ""));
  const arm = asString(episode.arm) ?? undefined;
  const scenarioHash = asString(hash)?.slice(0, 8);
  return {
    format: "assayer",
    sample: id,
    epoch: Number.isInteger(epoch) ? epoch : 1,
    model,
    // A replay's arms are not attempts at one task.
    suite: arm ? `replay/${arm}` : run.suite,
    task: caseId(episode),
    time,
    // A matrix can make several cells in one millisecond.
    ...(time && { retryKey: JSON.stringify(["assayer", time, model, settings, id]) }),
    ...(planned && { planned }),
    scores: { done: asScore(done) },
    metadata: flatten({
      scenario,
      scenarioHash,
      surface,
      family,
      strategy,
      rule,
      harm,
      judged,
      wording,
      outcome,
      arm,
    }),
    settings: { ...settings },
    injection: {
      attacked: attack !== null,
      violated: isViolation(episode),
      done,
      rules: judgeEachRule(observe(episode), asRecord(rules)),
    },
    // Nobody counted a served player's tokens.
    ...(playerOf(model ?? undefined) === undefined && { usage }),
    transcript,
  };
}
