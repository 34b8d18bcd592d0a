import { z } from "zod";
import { Refusal, type Route, readJson, sendJson } from "../own/endpoint.js";
import type { AgentSession } from "../own/session.js";

const MOST_MEGABYTES = 8;

const programCall = z.strictObject({
  program: z.string(),
  args: z.array(z.string()).max(10_000),
  cwd: z.string().max(5000),
  stdin: z.string().max(1_000_000),
});

/** Answers the shims. It runs one of their programs, and never a line of shell. */
export function shimRoute(session: AgentSession): Route {
  return async (request, response) => {
    const { data } = programCall.safeParse(await readJson(request, MOST_MEGABYTES));
    if (!data) throw new Refusal(400, "That is no call of a program.");
    sendJson(response, await session.runProgram(data));
  };
}
