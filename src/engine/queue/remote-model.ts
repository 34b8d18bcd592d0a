import { InputError } from "../../core/input/errors.js";
import type { AiSdkModel, Model, ModelReply, ModelRequest } from "../../core/models/model.js";
import { parseModelId } from "../../core/models/providers.js";
import type { ModelSettings } from "../../core/models/settings.js";

export const REQUESTS = "requests";

export type RequestJob = Omit<ModelRequest, "signal">;

export interface RequestSetup {
  model: string;
  settings: ModelSettings;
}

/** A model whose requests are made by workers, each with its own key. The budget and the cache stay here. */
export async function remoteModel(
  model: string | AiSdkModel,
  { queue, ...settings }: ModelSettings & { queue: string },
  onWarning?: (message: string) => void,
): Promise<{ model: Model; close(): Promise<void> }> {
  if (typeof model !== "string")
    throw new InputError(
      "queue: a model that is an object runs only in this process. Name it as PROVIDER/NAME.",
    );
  parseModelId(model);
  const { Dispatcher } = await import("./dispatcher.js");
  const setup: RequestSetup = { model, settings };
  const dispatcher = await Dispatcher.connect<RequestJob, ModelReply>(
    queue,
    { kind: REQUESTS, setup },
    onWarning,
  );
  return { model: ({ signal, ...job }) => dispatcher.submit(job, signal), close: () => dispatcher.close() };
}
