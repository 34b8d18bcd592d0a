import { InputError } from "../../core/input/errors.js";
import { type ConnectedModel, connect } from "../../core/models/connect.js";
import type { AiSdkModel, Model } from "../../core/models/model.js";
import { withAddress } from "../../core/models/providers.js";
import type { OnWorker } from "../../core/models/retrying.js";
import { modelSettings } from "../../core/models/settings.js";
import type { RunHooks } from "../../engine/hooks.js";
import { parseAgentSpec } from "../agents/own/spec.js";
import { type ReferenceName, referenceAgent } from "../agents/reference.js";
import { mendingRoles } from "../agents/strict-roles.js";
import { scriptInText, textHarness } from "../agents/text-harness/text-harness.js";
import type { EpisodeSettings, LoopSubject, Subject } from "../episode/episode.js";
import type { ReadyAgent } from "./own-agent.js";
import { episodeSettings, type Resolved } from "./prepare.js";
import type { RunPlace } from "./run-place.js";

/** The agent under test, and the judge of any rules that name one. */
export interface Players {
  subject: LoopSubject | ReadyAgent;
  judge: Model | undefined;
}

export interface PlayerHooks extends RunHooks {
  onWorker?: OnWorker;
}

/** Makes them ready for the length of `use`. Nothing is sent before that. */
export async function withPlayers<T>(
  resolved: Resolved,
  hooks: PlayerHooks,
  use: (players: Players) => Promise<T>,
): Promise<T> {
  const { model, own, settings } = resolved;
  const { onWarning, onWorker } = hooks;
  const isText = settings.harness === "text";
  const connected: ConnectedModel[] = [];
  const keep = (one: ConnectedModel): Model => connected[connected.push(one) - 1]?.model as Model;
  try {
    const judge = settings.judge
      ? keep(await connectBeside(settings, "judge", settings.judge, settings.judgeBaseUrl, hooks))
      : undefined;
    if (own) {
      const subject = await (await import("./own-agent.js")).readyAgent(own, settings, onWarning, onWorker);
      return await use({ subject, judge }).finally(subject.close);
    }
    if (model === undefined) {
      const { name } = parseAgentSpec(settings.agent ?? "") as { name: ReferenceName };
      const subject: LoopSubject = (script) =>
        isText ? scriptInText(referenceAgent(name, script)) : referenceAgent(name, script);
      return await use({ subject, judge });
    }
    const bare = keep(await connect(model, settings, onWarning, onWorker));
    const harnessed = isText ? textHarness(bare) : mendingRoles(bare, onWarning);
    return await use({ subject: () => harnessed, judge });
  } finally {
    for (const { close } of connected) await close();
  }
}

/** A second model shares the agent's address if it has the same provider, and none of its sampling settings. */
export function connectBeside(
  { model, baseUrl, concurrency, queue, maxRetries, timeout }: Resolved["settings"],
  role: string,
  chosen: string | AiSdkModel,
  ownAddress: string | undefined,
  { onWarning, onWorker }: PlayerHooks,
): Promise<ConnectedModel> {
  const settings = modelSettings.parse({ concurrency, queue, maxRetries, timeout });
  if (typeof chosen !== "string") return connect(chosen, settings, onWarning);
  const sharesServer = model === undefined || model.split("/")[0] === chosen.split("/")[0];
  const address = ownAddress ?? (sharesServer ? baseUrl : undefined);
  if (address === undefined && chosen.startsWith("local/"))
    throw new InputError(`${chosen} needs --${role}-base-url.`);
  return connect(chosen, withAddress({ ...settings, baseUrl: address }, chosen), onWarning, onWorker);
}

/** What an episode needs, with every model charged to the run's budget. */
export function chargedTo(
  log: RunPlace,
  { subject, judge }: Players,
  resolved: Resolved,
): { subject: Subject; settings: EpisodeSettings } {
  const { metered } = log;
  return {
    subject: typeof subject === "function" ? (script) => metered(subject(script)) : subject.subjectIn(log),
    settings: { ...episodeSettings(resolved), judgeModel: judge && metered(judge) },
  };
}
