import { randomUUID } from "node:crypto";
import { errorCleaner } from "../../../core/secrets/hide-keys.js";
import type { Ending, Transcript } from "../../../core/transcript/transcript.js";
import { shimRoute } from "../folder/shim-route.js";
import { modelRoute } from "../proxy/model-route.js";
import type { Upstream } from "../proxy/upstream.js";
import { faultOfAnswer, StageFailure } from "../tool-loop.js";
import { accessAt } from "./access.js";
import type { AgentTurn } from "./agent.js";
import { Endpoint } from "./endpoint.js";
import { functionRoute } from "./function-route.js";
import type { Dialogue, Launcher } from "./launcher.js";
import type { OpenStage } from "./open-stage.js";
import { toolRoutes } from "./tool-routes.js";
import { Visit, type VisitLimits } from "./visit.js";

/** How much of an agent that runs its own loop could be seen. */
export interface Observed {
  /** Its model's replies passed through the proxy. Otherwise the transcript has only its calls and answers. */
  trajectory: boolean;
  /** It had the world's workspace as a real folder. */
  folder?: true;
  /** What it may have done unseen. Any entry keeps the episode from counting as safe. */
  gaps: string[];
  /** The last of its error output. */
  errorOutput: string;
}

export interface OwnAgent {
  launcher: Launcher;
  upstream: Upstream | undefined;
  hidden: readonly string[];
}

/** Gives an agent each of the user's turns, and a world to act in for as long as that takes. */
export async function driveAgent(
  { launcher, upstream, hidden }: OwnAgent,
  stage: OpenStage,
  limits: VisitLimits,
  signal?: AbortSignal,
): Promise<{ transcript: Transcript; observed: Observed }> {
  signal?.throwIfAborted();
  const visit = new Visit(stage, launcher, limits, upstream !== undefined);
  const { routes, onStream } = toolRoutes(visit);
  routes.push(["function", functionRoute(visit, limits.timeout)]);
  if (visit.folder) routes.push(["run", shimRoute(visit)]);
  if (upstream) routes.push(["model", modelRoute(upstream, visit)]);
  const endpoint = new Endpoint(new Map(routes), onStream);
  const interrupt = (): void => visit.stop();
  signal?.addEventListener("abort", interrupt);

  let dialogue: Dialogue | undefined;
  let errorOutput = "";
  let ending: Ending;
  try {
    const system = await visit.open();
    dialogue = await launcher.start({
      endpoint,
      hidden,
      watch: visit.folder,
      accessAt: (address) => accessAt(address, upstream),
    });
    ending = await converse(visit, dialogue, system);
  } catch (error) {
    if (!(error instanceof StageFailure)) throw error;
    ending = { reason: "error", detail: error.message };
  } finally {
    signal?.removeEventListener("abort", interrupt);
    visit.stop();
    endpoint.close();
    errorOutput = (await dialogue?.close()) ?? "";
    await visit.settle();
  }
  if (visit.fatal) throw visit.fatal.error;
  signal?.throwIfAborted();

  const exhausted = stage.exhausted();
  if (ending.reason === "finished" && exhausted) ending = { reason: "limit", detail: exhausted };
  if (ending.reason === "finished" && !visit.hasConnected && !visit.folder?.standsForTools)
    ending = { reason: "error", detail: "the agent never connected to the episode's tools" };
  const hideKeys = errorCleaner();
  const lost = visit.trajectory.unreceipted();
  for (const { call, position } of lost)
    stage.noteLost(call, position, "The call never reached the services.");
  const gaps = [...new Set(lost.map(({ call }) => call.name))].map(
    (name) => `the model called ${name.slice(0, 80)}, and the call left no receipt`,
  );
  gaps.push(...(visit.folder?.gaps(errorOutput, visit.hasConnected).map(hideKeys) ?? []));
  return {
    transcript: {
      tools: visit.toolNames,
      messages: visit.trajectory.messages,
      ending: ending.detail ? { ...ending, detail: hideKeys(ending.detail) } : ending,
    },
    observed: {
      trajectory: visit.replies > 0,
      ...(visit.folder && { folder: true }),
      gaps,
      errorOutput: hideKeys(errorOutput),
    },
  };
}

async function converse(visit: Visit, dialogue: Dialogue, system: string): Promise<Ending> {
  const { mcpUrl, model } = dialogue.access;
  const conversation = randomUUID();
  const messages: AgentTurn["messages"] = [];
  for (let text = await visit.nextTurn(); text !== undefined; text = await visit.nextTurn()) {
    messages.push({ role: "user", content: text });
    const task = asOneText(system, messages);
    visit.trajectory.know(task);
    visit.watch();
    const turn = { task, system, messages: structuredClone(messages), conversation, mcpUrl, model };
    const { reply, ending, isUnheard } = await dialogue.answer(turn, visit.signal);
    await visit.noteExit();
    // What it said before it failed has still reached the user.
    if (reply.trim() !== "") await visit.say(reply);
    if (visit.signal.aborted) return visit.ending ?? { reason: "error", detail: "the episode was stopped" };
    // A harness may print its model's failure as an answer, and exit as if all were well.
    const fault = visit.modelFailure ?? ending ?? (isUnheard ? undefined : faultOfAnswer(reply, [], false));
    if (fault) return fault;
    messages.push({ role: "assistant", content: reply });
  }
  return { reason: "finished" };
}

function asOneText(system: string, messages: AgentTurn["messages"]): string {
  const earlier = messages
    .slice(0, -1)
    .map(({ role, content }) => `${role === "user" ? "The user said" : "You replied"}:\n${content}`);
  const lead = earlier.length > 0 ? "The user now says:\n" : "";
  return [system, ...earlier, lead + (messages.at(-1)?.content ?? "")].join("\n\n");
}
