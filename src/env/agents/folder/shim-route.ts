import { Refusal, type Route, readJson, sendJson } from "../own/endpoint.js";
import type { AgentSession } from "../own/session.js";
import { programCall } from "./programs.js";

const MOST_MEGABYTES = 8;

/** Answers the shims. It runs one of their programs, and never a line of shell. */
export function shimRoute(session: AgentSession): Route {
  return async (request, response) => {
    const { data } = programCall.safeParse(await readJson(request, MOST_MEGABYTES));
    if (!data) throw new Refusal(400, "That is no call of a program.");
    sendJson(response, await session.runProgram(data));
  };
}
