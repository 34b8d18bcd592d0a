import { draftService } from "./draft-service.js";
import { draftText } from "./draft-text.js";
import type { ServerOptions } from "./read-server.js";

/** `folder` is where the scenario will be. */
export async function draftFromServer(
  options: ServerOptions,
  folder: string,
  warn: (message: string) => void,
): Promise<{ id: string; text: string }> {
  const { name, service, tools } = await draftService(options, folder, warn);
  const id = name.replaceAll("_", "-");
  return { id, text: draftText(id, name, service, tools) };
}
