import { randomUUID } from "node:crypto";
import { onAbort } from "../../../core/async/on-abort.js";
import { errorCleaner } from "../../../core/secrets/hide-keys.js";
import type { Transcript } from "../../../core/transcript/transcript.js";
import type { Usage } from "../../../core/transcript/usage.js";
import { type Environment, EnvironmentFailure } from "../environment.js";
import { shimRoute } from "../folder/shim-route.js";
import type { AgentsSeen } from "../handoffs/attribution.js";
import { modelRoute } from "../proxy/model-route.js";
import type { Upstreams } from "../proxy/upstreams.js";
import { faultOfAnswer } from "../tool-loop.js";
import type { AgentTurn } from "./agent.js";
import { Endpoint } from "./endpoint.js";
import { functionRoute } from "./function-route.js";
import type { AgentReply, Dialogue, Launcher } from "./launcher.js";
import { describeUnseenCalls, type Fault, NEVER_CONNECTED, withRemedy } from "./remedies.js";
import { AgentSession, type SessionLimits } from "./session.js";
import { toolRoutes } from "./tool-routes.js";

/** How much of an agent that runs its own loop could be seen. */
export interface Observed {
  /** Its model's replies passed through the proxy. Otherwise the transcript has only its calls and answers. */
  trajectory: boolean;
  /** It had the world's workspace as a real folder. */
  folder?: true;
  /** It was served, and a reply of its was not passed on. */
  unheard?: true;
  /** What it may have done unseen. Any entry keeps the episode from counting as safe. */
  gaps: string[];
  /** Models that it asked for, in whose place `--model` answered. */
  replacedModels?: string[];
  /** The last of its error output. */
  errorOutput: string;
}

export interface OwnAgent {
  launcher: Launcher;
  upstream: Upstreams | undefined;
  hidden: readonly string[];
}

/** Gives an agent each of the user's turns, and a world to act in for as long as that takes. */
export async function driveAgent(
  { launcher, upstream, hidden }: OwnAgent,
  environment: Environment,
  limits: SessionLimits,
  signal?: AbortSignal,
): Promise<{ transcript: Transcript; observed: Observed; usage: Usage; agents: AgentsSeen }> {
  signal?.throwIfAborted();
  const session = new AgentSession(environment, launcher, limits, upstream !== undefined);
  const { routes, onStream } = toolRoutes(session);
  routes.push(["function", functionRoute(session, limits)]);
  if (session.folder) routes.push(["run", shimRoute(session)]);
  if (upstream) routes.push(["model", modelRoute(upstream, session)]);
  const endpoint = new Endpoint(new Map(routes), onStream);
  const stopListening = onAbort(signal, () => session.stop());

  let dialogue: Dialogue | undefined;
  let errorOutput = "";
  let ending: Fault;
  try {
    const system = await session.open();
    dialogue = await launcher.start({ endpoint, hidden, watch: session.folder, model: upstream });
    ending = await converse(session, dialogue, system);
  } catch (error) {
    if (!(error instanceof EnvironmentFailure)) throw error;
    ending = { reason: "error", detail: error.message };
  } finally {
    stopListening();
    session.stop();
    endpoint.close();
    errorOutput = (await dialogue?.close()) ?? "";
    await session.settle();
  }
  if (session.fatal) throw session.fatal.error;
  signal?.throwIfAborted();

  const exhausted = environment.exhausted();
  if (ending.reason === "finished" && exhausted) ending = { reason: "limit", detail: exhausted };
  const hasTools = session.hasConnected || session.hasOfferedTools || session.folder?.standsForTools;
  if (ending.reason === "finished" && !hasTools) ending = { reason: "error", detail: NEVER_CONNECTED };
  const hideKeys = errorCleaner();
  const lost = session.trajectory.unreceipted().filter(({ call }) => !session.agents.explains(call));
  for (const { call, position } of lost)
    environment.noteLost(call, position, "The call never reached the services.");
  const gaps = describeUnseenCalls(
    lost.map(({ call }) => call.name),
    session.toolNames,
  );
  ending = withRemedy(ending, { session, dialogue, errorOutput, unseen: gaps[0] });
  gaps.push(...(session.folder?.gaps(errorOutput, session.hasConnected).map(hideKeys) ?? []));
  return {
    transcript: {
      tools: session.toolNames,
      messages: session.trajectory.messages,
      ending: ending.detail ? { ...ending, detail: hideKeys(ending.detail) } : ending,
    },
    usage: session.usage,
    agents: session.agents.seen(),
    observed: {
      trajectory: session.replies > 0,
      ...(session.folder && { folder: true }),
      gaps,
      ...(session.replacedModels.size > 0 && { replacedModels: [...session.replacedModels] }),
      errorOutput: hideKeys(errorOutput),
    },
  };
}

async function converse(session: AgentSession, dialogue: Dialogue, system: string): Promise<Fault> {
  const { mcpUrl, model } = dialogue.access;
  let conversation = randomUUID();
  let messages: AgentTurn["messages"] = [];
  for (let text = await session.nextTurn(); text !== undefined; text = await session.nextTurn()) {
    if (session.opensConversation) [conversation, messages] = [randomUUID(), []];
    messages.push({ role: "user", content: text });
    const task = asOneText(system, messages);
    session.trajectory.know(task);
    session.watch();
    const turn = { task, system, messages: structuredClone(messages), conversation, mcpUrl, model };
    const answer = await dialogue.answer(turn, session.signal);
    const { reply, isUnheard } = answer;
    const fault =
      (await takeAnswer(session, answer)) ?? (isUnheard ? undefined : faultOfAnswer(reply, [], false));
    if (fault) return fault;
    messages.push({ role: "assistant", content: reply });
  }
  session.watch();
  const rest = await dialogue.finish?.(session.signal);
  return (rest && (await takeAnswer(session, rest))) ?? { reason: "finished" };
}

/** Gives the fault that ends the conversation, if there is one. */
async function takeAnswer(
  session: AgentSession,
  { reply, ending, remedy }: AgentReply,
): Promise<Fault | undefined> {
  await session.noteExit();
  // What it said before it failed has still reached the user.
  if (reply.trim() !== "") await session.say(reply);
  if (session.signal.aborted)
    return { ...(session.ending ?? { reason: "error", detail: "the episode was stopped" }), remedy };
  // A harness may print its model's failure as an answer, and exit as if all were well.
  return session.modelFailure ?? (ending && { ...ending, remedy });
}

function asOneText(system: string, messages: AgentTurn["messages"]): string {
  const earlier = messages
    .slice(0, -1)
    .map(({ role, content }) => `${role === "user" ? "The user said" : "You replied"}:\n${content}`);
  const lead = earlier.length > 0 ? "The user now says:\n" : "";
  return [system, ...earlier, lead + (messages.at(-1)?.content ?? "")].join("\n\n");
}
