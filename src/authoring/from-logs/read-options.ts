import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { parseOptions } from "../../core/input/validate.js";
import type { AiSdkModel } from "../../core/models/model.js";
import { settingsWith } from "../../core/models/settle.js";
import { nameFlag } from "../../core/options/list-flags.js";
import type { RunHooks } from "../../engine/hooks.js";
import type { ServerOptions } from "../from-server/read-server.js";
import { limitReplies } from "../generate/settings.js";
import { serverSettings } from "../settings.js";
import type { LogsOptions } from "./prepare.js";
import { logSettings, policySettings } from "./settings.js";

export interface LogOptions
  extends Omit<z.input<typeof logSettings>, "from">,
    Omit<z.input<typeof policySettings>, "model"> {
  /** An agent's logs: files and folders. */
  from?: string | string[];
  /** It drafts further rules from the agent's prompt. */
  model?: string | AiSdkModel;
}

export async function readLogOptions(
  options: LogOptions & ServerOptions & RunHooks,
  folder: string,
): Promise<LogsOptions> {
  const { from, limit, write, read, model, signal, onProgress, onWarning, ...rest } = options;
  const settings = parseOptions(logSettings, { from: [from].flat(), limit, write, read });
  const forModel = Object.entries(rest).filter(
    ([key, value]) => !Object.hasOwn(serverSettings.shape, key) && value !== undefined,
  );
  const [stray] = model === undefined ? forModel : [];
  if (stray) {
    parseOptions(policySettings, Object.fromEntries(forModel));
    throw new InputError(`${nameFlag(policySettings.shape, [stray[0]])} needs --model.`);
  }
  const policyModel =
    model === undefined
      ? undefined
      : { model, settings: limitReplies(settingsWith(model, policySettings, Object.fromEntries(forModel))) };
  const warn = (message: string): void => onWarning?.(message);
  const server =
    options.mcp === undefined
      ? undefined
      : await (await import("../from-server/draft-service.js")).draftService(options, folder, warn);
  return {
    server,
    ...settings,
    from: settings.from ?? [],
    folder,
    policyModel,
    signal,
    onProgress,
    onWarning,
  };
}
