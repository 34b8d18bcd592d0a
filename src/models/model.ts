import type { AssistantMessage, Ending, Message, ToolSpec } from "../transcript/transcript.js";

export interface ModelRequest {
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  signal?: AbortSignal;
}

/** A message, a reason why the conversation can't go on, or both where a message was cut short. */
export type ModelReply =
  { message: AssistantMessage; ending?: Ending } | { message?: undefined; ending: Ending };

/** A failure of one request is a value. Only what must stop the whole run is thrown. */
export type Model = (request: ModelRequest) => Promise<ModelReply>;

/** A language model from an AI SDK provider, such as `openai("gpt-5")`. */
export interface AiSdkModel {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
}
