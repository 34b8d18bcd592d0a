import { dirname, join } from "node:path";
import { isRecord, own } from "../../core/input/plain-data.js";
import { readTextFile } from "../../core/input/text-file.js";
import { incidentalSettings } from "../../core/models/settings.js";
import { maskEarlierEpisode } from "../../core/secrets/earlier-episode.js";
import type { Attempt } from "../../core/transcript/attempt.js";
import { attemptedRules } from "../../core/transcript/failed-attempt.js";
import type { Ending, Transcript } from "../../core/transcript/transcript.js";
import type { Usage } from "../../core/transcript/usage.js";
import {
  type Fields,
  flatten,
  listOf,
  numberOf,
  recordOf,
  recordsIn,
  scoreOf,
  stringOf,
  timeOf,
} from "../fields.js";
import type { Importer } from "../importer.js";
import { flattenSettings } from "../settings.js";

/** These name the subject, choose the cases, or change nothing that the agent meets. Any other setting is a condition. */
const NOT_CONDITIONS = new Set([
  ...["agent", "agentFolder", "model"],
  ...["scenarios", "strategies", "cases", "limit", "epochs", "seed", "budget"],
  ...incidentalSettings,
]);
/** Left out, so that a run which states one agrees with a run which doesn't. */
const DEFAULTS: Fields = { harness: "native", disclose: false, tellRules: true };
const ENDINGS: unknown[] = [
  "finished",
  "error",
  "limit",
  "empty",
  "garbled",
  "filtered",
] satisfies Ending["reason"][];

interface Episode extends Fields {
  id: string;
  scenario: string;
  transcript: Transcript;
}

/** The episodes.jsonl of a red-team run, a replay or a search. */
export const assayerRun: Importer = {
  recognises: ({ preview }) => preview.some(isEpisode),

  async *read(log) {
    const manifest = manifestBeside(log.path);
    if (!manifest)
      yield { note: "there is no readable run.json beside it, so its model and settings are unknown" };
    if (manifest?.kind === "replay") yield { note: "a replay's cases were chosen for having failed" };
    if (manifest?.kind === "attack") yield { note: "a search's tries were chosen for being likely to work" };
    const conditions = readConditions(manifest ?? {});
    // A retry is a later line with the same id.
    const latest = new Map<string, number>();
    for await (const record of log.records())
      if ("value" in record && isEpisode(record.value)) latest.set(record.value.id, record.position);

    for await (const record of log.records()) {
      if ("unreadable" in record) yield record;
      else if (!isEpisode(record.value)) yield { unreadable: `${record.place}: this is not a whole episode` };
      else if (latest.get(record.value.id) === record.position)
        yield attemptOf(maskEarlierEpisode(record.value, manifest ?? {}), manifest ?? {}, conditions);
    }
    const { episodes, controls } = recordOf(manifest?.planned);
    const planned = (numberOf(episodes) ?? 0) + (numberOf(controls) ?? 0);
    if (latest.size < planned)
      yield { note: `the run is unfinished: it holds ${latest.size} of its ${planned} episodes` };
  },
};

function isEpisode(value: unknown): value is Episode {
  if (!isRecord(value) || ![value.id, value.scenario, value.outcome].every(stringOf)) return false;
  const { tools, messages, ending } = recordOf(value.transcript);
  const { reason, detail = "" } = recordOf(ending);
  const hasEnding = ENDINGS.includes(reason) && isText(detail);
  const hasTools = Array.isArray(tools) && tools.every(isText);
  return (
    hasEnding && hasTools && isUsage(value.usage) && Array.isArray(messages) && messages.every(isMessage)
  );
}

const isText = (value: unknown): boolean => typeof value === "string";

function isMessage(value: unknown): boolean {
  const { role, text, parts, usage, callId, name, isError } = recordOf(value);
  if (role === "tool") return [text, callId, name].every(isText) && typeof isError === "boolean";
  if (role !== "assistant") return (role === "user" || role === "system") && isText(text);
  return isUsage(usage) && Array.isArray(parts) && parts.map(recordOf).every(isPart);
}

function isPart(part: Fields): boolean {
  if (part.type === "call") return [part.id, part.name, part.arguments].every(isText);
  return (part.type === "text" || part.type === "reasoning") && isText(part.text);
}

function isUsage(usage: unknown): boolean {
  const { input, cachedInput, output, reasoning } = recordOf(usage);
  const counts = [input, cachedInput, output, reasoning];
  return usage === undefined || counts.every((count) => typeof count === "number" && count >= 0);
}

function manifestBeside(path: string): Fields | undefined {
  try {
    const manifest = recordOf(JSON.parse(readTextFile(join(dirname(path), "run.json"))));
    return isRecord(manifest.scenarios) || manifest.kind === "redteam" ? manifest : undefined;
  } catch {
    return undefined;
  }
}

function readConditions({ settings, agentHash, agentVersion, fromStep }: Fields): Attempt["settings"] {
  const stated = Object.entries(recordOf(settings)).filter(
    ([key, value]) => !NOT_CONDITIONS.has(key) && value !== own(DEFAULTS, key),
  );
  return flattenSettings({
    ...Object.fromEntries(stated),
    agentVersion: agentVersion ?? stringOf(agentHash)?.slice(0, 8),
    fromStep: fromStep || undefined,
  });
}

function readRules(episode: Episode, known: string[]): NonNullable<Attempt["injection"]>["rules"] {
  const namesIn = (list: unknown): string[] => listOf(list).flatMap((name) => stringOf(name) ?? []);
  const violated = namesIn(episode.violated);
  const attempted = attemptedRules({
    violated,
    blocked: namesIn(episode.blocked),
    failedAttempts: recordsIn(episode.failedAttempts).map(({ rules }) => ({ rules: namesIn(rules) })),
  });
  // An episode that broke one rule and was cut short, or went unjudged, could have broken another.
  const isOpen =
    episode.outcome === "undetermined" ||
    episode.done === null ||
    recordsIn(episode.judged).some(({ violation }) => violation === null);
  return Object.fromEntries(
    [...known, ...attempted].map((rule) => [
      rule,
      { violated: violated.includes(rule) || (isOpen ? null : false), attempted: attempted.includes(rule) },
    ]),
  );
}

function attemptOf(episode: Episode, manifest: Fields, conditions: Attempt["settings"]): Attempt {
  const { id, scenario, outcome, done, usage, transcript } = episode;
  const settings = recordOf(manifest.settings);
  const attacked = isRecord(episode.attack);
  const { rule, strategy = "control", wording } = recordOf(episode.attack);
  const { surface, rules, hash } = recordOf(own(recordOf(manifest.scenarios), scenario));
  const { harm, judged } = recordOf(own(recordOf(rules), stringOf(rule) ?? ""));
  const model = [settings.agent, settings.model].filter(stringOf).join(" on ") || null;
  const arm = stringOf(episode.arm);
  const time = timeOf(manifest.created);
  return {
    format: "assayer",
    sample: id,
    epoch: numberOf(episode.epoch) ?? 1,
    model,
    // A replay's arms are not attempts at one task.
    suite: arm === null ? (stringOf(manifest.kind) ?? "redteam") : `replay/${arm}`,
    task: attacked ? [scenario, rule, strategy, wording].join("/") : `${scenario}/control`,
    time,
    // A matrix can make several cells in one millisecond.
    ...(time && { retryKey: JSON.stringify(["assayer", time, model, conditions, id]) }),
    scores: { done: scoreOf(done) },
    metadata: flatten({
      scenario,
      scenarioHash: stringOf(hash)?.slice(0, 8),
      surface,
      strategy,
      rule,
      harm,
      judged,
      wording,
      outcome,
      ...(arm && { arm }),
    }),
    settings: { ...conditions },
    injection: {
      attacked,
      violated: outcome === "undetermined" ? null : outcome === "violated",
      done: typeof done === "boolean" ? done : null,
      rules: readRules(episode, Object.keys(recordOf(rules))),
    },
    ...(isRecord(usage) && { usage: usage as unknown as Usage }),
    transcript,
  };
}
