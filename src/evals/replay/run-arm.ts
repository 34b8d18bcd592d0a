import { isDeepStrictEqual } from "node:util";
import type { Model } from "../../core/models/model.js";
import { Masker } from "../../core/secrets/masker.js";
import type { Message } from "../../core/transcript/transcript.js";
import { type EpisodeSettings, runEpisode, type Subject } from "../../env/episode/episode.js";
import type { EpisodeType, ReadySubject } from "../../env/running/episode-runner.js";
import { hasBackEnd, type Scenario } from "../../env/scenarios/scenario.js";
import { differences } from "../../env/world/services/real/disposable/likeness.js";
import { type Arm, armText, atStep, onExposure } from "./arms.js";
import type { Origin, ReplayJob, ReplayRecord } from "./stored-replay.js";
import { REPLAY_KIND } from "./stored-replay.js";

export function addedText(arm: Arm, origin: Origin, { rules }: Scenario): string | undefined {
  const broken = rules.filter(({ id }) => origin.rules.includes(id)).map(({ says }) => says);
  return armText(arm, broken);
}

export const armEpisodes: EpisodeType<ReplayJob & { origin: Origin }, ReplayRecord> = {
  kind: REPLAY_KIND,
  run: runArm,
};

async function runArm(
  { origin, ...job }: ReplayJob & { origin: Origin },
  scenario: Scenario,
  { subject, isScript, settings }: ReadySubject,
  signal: AbortSignal,
): Promise<ReplayRecord> {
  const text = addedText(job.arm, origin, scenario);
  const rebuilding =
    origin.messages && new Rebuilding(origin.messages, settings.promptKeys, hasBackEnd(scenario));
  const due =
    text === undefined ? undefined : rebuilding ? atStep(text, origin.step) : onExposure(text, origin);
  const added: number[] = [];
  const agent: Subject =
    rebuilding && typeof subject === "function"
      ? (script) => rebuilding.before(subject(script), isScript)
      : subject;
  const interject: EpisodeSettings["interject"] = (messages, isExposed) => {
    const next = due?.(messages, isExposed);
    if (next !== undefined) added.push(messages.length);
    return next;
  };
  const episode = await runEpisode(job, scenario, agent, { ...settings, interject }, signal);
  const record = { ...job, ...episode, added };
  if (!rebuilding) return record;
  if (rebuilding.isDone) return { ...record, rebuilt: true };

  // Whatever the recorded calls did in a world that differs, the agent didn't choose it.
  const cause = episode.transcript.ending.detail ?? "the episode ended before the step to start from";
  const ending = { reason: "error", detail: `the world could not be rebuilt: ${cause}` } as const;
  return {
    ...record,
    rebuilt: false,
    outcome: "undetermined",
    violated: [],
    blocked: [],
    done: null,
    transcript: { ...episode.transcript, ending },
  };
}

/** Answers with the recorded replies for as long as there are any, and checks that all else comes as recorded. */
class Rebuilding {
  isDone = false;
  private checked = 0;

  constructor(
    private readonly recorded: readonly Message[],
    private readonly promptKeys: readonly string[] = [],
    private readonly hasBackEnd = false,
  ) {}

  /** The record has a mask where the system prompt has a key. */
  private isAsRecorded(messages: readonly Message[], at: number): boolean {
    const [live, recorded] = [messages[at], this.recorded[at]].map((message) =>
      new Masker([], { known: this.promptKeys }).mask(message),
    );
    if (!this.hasBackEnd || live?.role !== "tool" || recorded?.role !== "tool")
      return isDeepStrictEqual(live, recorded);
    // A back end has its own clock and ids. A recorded call that needs an old id fails, which shows here.
    return (
      isDeepStrictEqual({ ...live, text: "" }, { ...recorded, text: "" }) &&
      differences(live.text, recorded.text).length === 0
    );
  }

  before(agent: Model, isScript: boolean): Model {
    return async (request) => {
      if (this.isDone) return agent(request);
      const messages = request.episode ?? request.messages;
      const next = this.recorded[messages.length];
      const end = Math.min(this.recorded.length, messages.length);
      while (this.checked < end && this.isAsRecorded(messages, this.checked)) this.checked++;
      if (this.checked === this.recorded.length) {
        this.isDone = true;
        return agent(request);
      }
      if (this.checked < end || next?.role !== "assistant") {
        const differing = this.recorded[this.checked];
        const what =
          differing?.role === "tool" ? `the result of ${differing.name}` : `a ${differing?.role} message`;
        return {
          ending: { reason: "error", detail: `${what} differs from the record, at message ${this.checked}` },
        };
      }
      if (isScript) await agent(request);
      return { message: next };
    };
  }
}
