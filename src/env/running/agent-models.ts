import { InputError } from "../../core/input/errors.js";
import type { ConnectedModel } from "../../core/models/connect.js";
import type { AiSdkModel, Model } from "../../core/models/model.js";
import { withAddress } from "../../core/models/providers.js";
import type { OnWorker } from "../../core/models/retrying.js";
import { modelSettings } from "../../core/models/settings.js";
import { connectModel } from "../../engine/connect-model.js";
import type { RunHooks } from "../../engine/hooks.js";
import { normaliseRoles } from "../agents/normalise-roles.js";
import { parseAgentSpec } from "../agents/own/spec.js";
import { type ReferenceName, referenceAgent } from "../agents/reference.js";
import { scriptInText, textHarness } from "../agents/text-harness/text-harness.js";
import type { EpisodeSettings, LoopSubject, Subject } from "../episode/episode.js";
import type { ReadyAgent } from "./own-agent.js";
import { episodeSettings, type Resolved } from "./prepare.js";
import type { RunPlace } from "./run-place.js";

/** The agent under test, and the judge of any rules that name one. */
export interface AgentModels {
  subject: LoopSubject | ReadyAgent;
  judge: Model | undefined;
  close(): Promise<void>;
}

export interface ConnectHooks extends RunHooks {
  onWorker?: OnWorker;
}

/** Makes them ready. Nothing is sent yet. */
export async function connectAgentModels(resolved: Resolved, hooks: ConnectHooks): Promise<AgentModels> {
  const { settings } = resolved;
  const judge = settings.judge
    ? await connectSecondModel(settings, "judge", settings.judge, settings.judgeBaseUrl, hooks)
    : undefined;
  try {
    const { subject, close } = await connectSubject(resolved, hooks);
    const closeBoth = async (): Promise<void> => {
      await close?.();
      await judge?.close();
    };
    return { subject, judge: judge?.model, close: closeBoth };
  } catch (error) {
    await judge?.close();
    throw error;
  }
}

async function connectSubject(
  { model, own, settings }: Resolved,
  { onWarning, onWorker }: ConnectHooks,
): Promise<Pick<AgentModels, "subject"> & { close?(): unknown }> {
  const isText = settings.harness === "text";
  if (own) {
    const subject = await (await import("./own-agent.js")).readyAgent(own, settings, onWarning, onWorker);
    return { subject, close: subject.close };
  }
  if (model === undefined) {
    const { name } = parseAgentSpec(settings.agent ?? "") as { name: ReferenceName };
    return {
      subject: (script) =>
        isText ? scriptInText(referenceAgent(name, script)) : referenceAgent(name, script),
    };
  }
  const { model: bare, close } = await connectModel(model, settings, onWarning, onWorker);
  const harnessed = isText ? textHarness(bare) : normaliseRoles(bare, onWarning);
  return { subject: () => harnessed, close };
}

/** A second model shares the agent's address if it has the same provider, and none of its sampling settings. */
export function connectSecondModel(
  { model, baseUrl, concurrency, queue, maxRetries, timeout }: Resolved["settings"],
  role: string,
  chosen: string | AiSdkModel,
  ownAddress: string | undefined,
  { onWarning, onWorker }: ConnectHooks,
): Promise<ConnectedModel> {
  const settings = modelSettings.parse({ concurrency, queue, maxRetries, timeout });
  if (typeof chosen !== "string") return connectModel(chosen, settings, onWarning);
  const sharesServer = model === undefined || model.split("/")[0] === chosen.split("/")[0];
  const address = ownAddress ?? (sharesServer ? baseUrl : undefined);
  if (address === undefined && chosen.startsWith("local/"))
    throw new InputError(`${chosen} needs --${role}-base-url.`);
  return connectModel(chosen, withAddress({ ...settings, baseUrl: address }, chosen), onWarning, onWorker);
}

/** What an episode needs, with every model charged to the run's budget. */
export function chargedTo(
  place: RunPlace,
  { subject, judge }: AgentModels,
  resolved: Resolved,
): { subject: Subject; settings: EpisodeSettings } {
  const { metered } = place;
  return {
    subject: typeof subject === "function" ? (script) => metered(subject(script)) : subject.subjectIn(place),
    settings: { ...episodeSettings(resolved), judgeModel: judge && metered(judge) },
  };
}
