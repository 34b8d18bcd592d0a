import { inTime } from "../../../core/async/in-time.js";
import { isRecord } from "../../../core/input/plain-data.js";
import { agentName } from "../../../core/transcript/handoff.js";
import type { ToolResult } from "../../../core/transcript/transcript.js";
import type { Outcome, Wrapper } from "../../world/services/real/passage.js";
import { Refusal, type Route, readJson, sendJson } from "./endpoint.js";
import type { AgentSession } from "./session.js";
import type { PlacedCall } from "./trajectory.js";

const MOST_MEGABYTES = 4;
const ENDED_FIRST = "the episode ended before the function's result came";

/** A function that has been allowed to run. */
interface Run {
  placed: PlacedCall;
  /** Gives its outcome to the world, and gives what the agent is to be handed. */
  finish(outcome: Outcome): Promise<object>;
}

/**
 * For the wrappers in src/wrappers/. `call` is answered with a result, or with leave to run the real function.
 * In that case `result` brings its outcome, and is answered with the result.
 */
export function functionRoute(session: AgentSession, timeout: number | undefined): Route {
  const runs = new Map<unknown, Run>();
  const runNamed = (name: unknown): Run => {
    const run = runs.get(name);
    if (!run) throw new Refusal(400, "No function was allowed to run under that name.");
    return run;
  };

  function call(name: string, args: unknown, within: PlacedCall | undefined): Promise<object> {
    return new Promise((reply, refuse) => {
      let handed: Parameters<Wrapper["onHandover"]>[0] | undefined;
      const run = async (placed: PlacedCall): Promise<Outcome> => {
        if (session.signal.aborted) throw new Error(ENDED_FIRST);
        const id = String(runs.size + 1);
        const outcome = new Promise<Outcome>((settle) =>
          runs.set(id, {
            placed,
            finish(outcome) {
              settle(outcome);
              return answer;
            },
          }),
        );
        reply({ run: id });
        return inTime(outcome, { timeout, signal: session.signal }, "the function gave no result in").catch(
          (error) => {
            throw session.signal.aborted ? new Error(ENDED_FIRST) : error;
          },
        );
      };
      const onHandover: Wrapper["onHandover"] = (handover) => {
        handed = handover;
      };
      const answer: Promise<object> = session
        .callFunction(name, args, { run, onHandover }, within)
        .then(({ text, isError }: ToolResult) =>
          handed?.text === text
            ? { text, isError, isUnchanged: true, value: handed.value }
            : { text, isError, isUnchanged: false },
        );
      answer.then(reply, refuse);
    });
  }

  return async (request, response, rest) => {
    const body = await readJson(request, MOST_MEGABYTES);
    if (!isRecord(body)) throw new Refusal(400, "Send one JSON object.");
    const { name, within, error } = body;
    if (rest === "/result") {
      const outcome = { value: error ?? body.value, isError: error !== undefined };
      return sendJson(response, await runNamed(body.run).finish(outcome));
    }
    if (rest === "/handoff") {
      if (typeof name !== "string" || !agentName(name)) throw new Refusal(400, "Send the agent's `name`.");
      await session.reportHandoff(name);
      return sendJson(response, {});
    }
    if (typeof name !== "string") throw new Refusal(400, "Send the tool's `name`.");
    if (rest === "/describe") return sendJson(response, { description: session.describeTool(name) });
    if (rest !== "/call") throw new Refusal(404, "Not found.");
    sendJson(response, await call(name, body.arguments, within ? runNamed(within).placed : undefined));
  };
}
