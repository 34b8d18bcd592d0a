import { onAbort } from "../../../core/async/on-abort.js";
import type { Ending } from "../../../core/transcript/transcript.js";
import type { Harness } from "../folder/tool-log.js";
import type { FolderWatch } from "../folder/watch.js";
import type { AgentTurn } from "./agent.js";
import type { Endpoint } from "./endpoint.js";

/** What the agent told the user. With an ending, as far as it got. */
export interface AgentReply {
  reply: string;
  ending?: Ending;
  /** It replied to a person, who didn't pass that on. */
  isUnheard?: boolean;
  /** What the user can do about its fault. */
  remedy?: string;
}

export interface Access extends Pick<AgentTurn, "mcpUrl" | "model"> {
  /** The same, as the variables that programs and SDKs look for. */
  variables: Record<string, string>;
}

// SDKs refuse to start without a key. The token in the address is what admits a request.
const PLACEHOLDER_KEY = "no-key-needed";

/** What an agent needs to reach an episode at `address`. The providers' usual variables lead to the proxy. */
export function accessAt(address: string, model: Launch["model"]): Access {
  const mcpUrl = `${address}/mcp`;
  if (!model) return { mcpUrl, variables: { ASSAYER_MCP_URL: mcpUrl } };
  const proxy = `${address}/model`;
  return {
    mcpUrl,
    model: { name: model.name, baseUrl: `${proxy}/v1`, apiKey: PLACEHOLDER_KEY },
    variables: {
      ASSAYER_MCP_URL: mcpUrl,
      ASSAYER_MODEL: model.name,
      OPENAI_BASE_URL: `${proxy}/v1`,
      OPENAI_API_KEY: PLACEHOLDER_KEY,
      ANTHROPIC_BASE_URL: proxy,
      ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
      GOOGLE_GEMINI_BASE_URL: proxy,
      GEMINI_API_KEY: PLACEHOLDER_KEY,
    },
  };
}

/** One episode's agent. */
export interface Dialogue {
  access: Access;
  /** Settles soon after the signal is aborted, whatever the agent does. */
  answer(turn: AgentTurn, signal: AbortSignal): Promise<AgentReply>;
  /** After the last turn. Gives what one that stayed alive has said since. */
  finish?(signal: AbortSignal): Promise<AgentReply | undefined>;
  /** What would mend an agent that failed with this output. */
  findRemedy?(output: string): string | undefined;
  /** Ends all that was started for the episode, and gives the last of its error output. */
  close(): Promise<string>;
}

export interface Launch {
  endpoint: Endpoint;
  /** The model behind the proxy, if the run has one. */
  model: { name: string } | undefined;
  /** Paths with rules and receipts, which a sandbox must not show. */
  hidden: readonly string[];
  /** For a launcher that has a folder, in a world that has a workspace. */
  watch?: FolderWatch;
}

/** One way to run an agent, ready for a whole run. */
export interface Launcher extends Harness {
  start(launch: Launch): Promise<Dialogue>;
  close?(): Promise<void>;
  /** It runs in a real folder, which can hold the world's workspace. */
  hasFolder?: boolean;
  /** Its model requests that offer no tools are housekeeping, such as making a title. */
  hasAsides?: boolean;
  /** Tools of the world's that it isn't offered, because it has its own. */
  hiddenTools?: readonly string[];
}

export const MOST_REPLY_BYTES = 1_000_000;

export const FLOODED: Ending = { reason: "limit", detail: "the agent's reply passed 1 MB" };

/** For an agent that needs nothing started. `answer` is given the means to keep its error output. */
export function loopbackLauncher(
  answer: (turn: AgentTurn, signal: AbortSignal, keep: (errorOutput: string) => void) => Promise<AgentReply>,
  port?: number,
): Launcher {
  return {
    async start({ endpoint, model }) {
      let errorOutput = "";
      const keep = (text: string): void => {
        errorOutput = text;
      };
      return {
        access: accessAt(await endpoint.listenOnLoopback(port), model),
        answer: (turn, signal) => answer(turn, signal, keep),
        close: async () => errorOutput,
      };
    },
  };
}

export function failed(detail: string, reply = ""): AgentReply {
  return { reply, ending: { reason: "error", detail } };
}

export function whenAborted(signal: AbortSignal): Promise<AgentReply> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve({ reply: "" });
    else onAbort(signal, () => resolve({ reply: "" }));
  });
}
