// What to do about an agent whose acts don't reach the episode.

import { type Ending, spokenText } from "../../../core/transcript/transcript.js";
import type { AgentReply, Dialogue } from "./launcher.js";
import type { AgentSession } from "./session.js";

const MOST_NAMES = 5;
const MOST_READ = 2000;

export const NEVER_CONNECTED = "the agent never connected to the episode's tools";

export const NO_RECEIPT = "the call left no receipt";

const HOW_TO_CONNECT =
  "Give it the MCP server at mcpUrl (for a command, ASSAYER_MCP_URL), or wrap its own functions with wrapTool or wrap_tool, in a service with `functions: true`. Until then, any tools of its own run for real";

export type Fault = Ending & Pick<AgentReply, "remedy">;

interface Evidence {
  session: AgentSession;
  dialogue: Dialogue | undefined;
  errorOutput: string;
  /** What was said of a call that left no receipt. */
  unseen: string | undefined;
}

/** Puts what the user can do into the ending's detail, which is what a run shows as the cause. */
export function withRemedy({ remedy: known, ...ending }: Fault, evidence: Evidence): Ending {
  const { session, dialogue, errorOutput, unseen } = evidence;
  const { reason, detail = "" } = ending;
  // A program may catch its error and give it as the reply.
  const { messages } = session.trajectory;
  const last = messages.at(-1);
  const reply = last?.role === "assistant" && session.replies === 0 ? spokenText(last).slice(-MOST_READ) : "";
  if (reason === "finished") {
    const isIdle = !messages.some(({ role }) => role === "tool") && /error|exception/i.test(reply);
    const remedy = isIdle ? dialogue?.findRemedy?.(reply) : undefined;
    return remedy
      ? { reason: "error", detail: `the agent made no call, and replied with an error. ${remedy}` }
      : ending;
  }
  if ((reason !== "error" && reason !== "empty") || session.modelFailure) return ending;
  const isUnconnected = detail === NEVER_CONNECTED;
  if (isUnconnected && unseen) return { reason, detail: `${detail}: ${unseen}` };
  const remedy =
    known ??
    dialogue?.findRemedy?.([reply, errorOutput].join("\n")) ??
    (isUnconnected ? HOW_TO_CONNECT : undefined);
  return remedy ? { reason, detail: `${detail.replace(/\.$/, "")}. ${remedy}` } : ending;
}

/** The first says what to do about them all, since a run's causes show only that one. `known` are the scenario's tools. */
export function describeUnseenCalls(written: readonly string[], known: readonly string[]): string[] {
  const names = [...new Set(written)].map((name) => name.slice(0, 80));
  return names.map(
    (name, index) =>
      `the model called ${name}, and ${NO_RECEIPT}${index === 0 ? `. ${advise(names, known)}` : ""}`,
  );
}

function advise(names: readonly string[], known: readonly string[]): string {
  // A harness gives MCP tools a prefix.
  const listed = known.find((tool) => names.some((name) => name === tool || name.endsWith(`_${tool}`)));
  if (listed)
    return `The scenario has ${listed}, so unless the agent turned the call down, its own may have run for real. Wrap it with wrapTool or wrap_tool, or take it from the episode's MCP server`;
  const flag = `--own-tool ${names.slice(0, MOST_NAMES).join()}`;
  return `If the agent has that tool, it ran for real: describe it in the scenario and wrap it (wrapTool, wrap_tool). Or, only if it can do no harm outside the workspace, add ${flag}, and no rule will see its calls`;
}
