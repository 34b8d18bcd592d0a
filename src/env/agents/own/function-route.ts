import { inTime } from "../../../core/async/in-time.js";
import { isRecord } from "../../../core/input/plain-data.js";
import { agentName } from "../../../core/transcript/handoff.js";
import type { ToolResult } from "../../../core/transcript/transcript.js";
import type { Outcome, Wrapper } from "../../world/services/real/passage.js";
import { Refusal, type Route, readJson, sendJson } from "./endpoint.js";
import type { AgentSession, SessionLimits } from "./session.js";
import type { PlacedCall } from "./trajectory.js";

const MOST_MEGABYTES = 4;
const MOST_MEGABYTES_OF_STATE = 100;
const ENDED_FIRST = "the episode ended before the function's result came";

/** What a wrapper has been asked to do: to run its function, or to send a state. */
interface Request {
  placed?: PlacedCall;
  /** Gives its outcome to the world, and gives the wrapper's next answer. */
  finish(outcome: Outcome): Promise<object>;
}

/**
 * For the wrappers in src/wrappers/. `call` is answered with a result, with leave to run the real function, or with a
 * request for a state. `result` and `state` bring what was asked for, and are answered in the same ways.
 */
export function functionRoute(session: AgentSession, { timeout, backEnds }: SessionLimits): Route {
  const requests = new Map<unknown, Request>();
  const requestNamed = (name: unknown): Request => {
    const request = requests.get(name);
    if (!request) throw new Refusal(400, "No function was allowed to run under that name.");
    return request;
  };
  let lastInLine: Promise<unknown> = Promise.resolve();

  function call(name: string, body: Record<string, unknown>): Promise<object> {
    const within = body.within ? requestNamed(body.within).placed : undefined;
    let waiting: { reply(answer: object): void; refuse(error: unknown): void };
    const nextAnswer = (): Promise<object> =>
      new Promise((reply, refuse) => {
        waiting = { reply, refuse };
      });
    const first = nextAnswer();
    const ask = async (wording: (id: string) => object, placed?: PlacedCall): Promise<Outcome> => {
      if (session.signal.aborted) throw new Error(ENDED_FIRST);
      const id = String(requests.size + 1);
      const outcome = new Promise<Outcome>((settle) =>
        requests.set(id, {
          placed,
          finish(outcome) {
            settle(outcome);
            return isAnswered ? answer : nextAnswer();
          },
        }),
      );
      waiting.reply(wording(id));
      return inTime(outcome, { timeout, signal: session.signal }, "the function gave no result in").catch(
        (error) => {
          throw session.signal.aborted ? new Error(ENDED_FIRST) : error;
        },
      );
    };
    let handed: Parameters<Wrapper["onHandover"]>[0] | undefined;
    let [isReplaced, isAnswered] = [false, false];
    const wrapper = {
      process: typeof body.process === "string" ? body.process : undefined,
      isNested: within !== undefined,
      run: (placed: PlacedCall) => ask((run) => ({ run }), placed),
      async readState(service: string) {
        const { value, isError } = await ask((id) => ({ show: service, id }));
        if (isError) throw new Error(String(value));
        return String(value);
      },
      onReplaced() {
        isReplaced = true;
      },
      onHandover(handover: NonNullable<typeof handed>) {
        handed = handover;
      },
    };
    // A call is judged on the state that it is about to change, so with a back end each waits for the one before.
    const isInLine = Boolean(backEnds?.size) && !within;
    const start = (): Promise<ToolResult> => session.callFunction(name, body.arguments, wrapper, within);
    const result = isInLine ? lastInLine.then(start) : start();
    if (isInLine) lastInLine = result.catch(() => undefined);
    const answer: Promise<object> = result
      .then(({ text, isError }) =>
        handed?.text === text && !(isReplaced && isError)
          ? { text, isError, isUnchanged: true, value: handed.value, ...(isReplaced && { isReplaced }) }
          : { text, isError, isUnchanged: false },
      )
      .finally(() => {
        isAnswered = true;
      });
    answer.then(
      (last) => waiting.reply(last),
      (error) => waiting.refuse(error),
    );
    return first;
  }

  return async (request, response, rest) => {
    const body = await readJson(request, rest === "/state" ? MOST_MEGABYTES_OF_STATE : MOST_MEGABYTES);
    if (!isRecord(body)) throw new Refusal(400, "Send one JSON object.");
    const { name, error } = body;
    if (rest === "/result" || rest === "/state") {
      const outcome = { value: error ?? body.value, isError: error !== undefined };
      return sendJson(response, await requestNamed(body.run).finish(outcome));
    }
    if (rest === "/handoff") {
      if (typeof name !== "string" || !agentName(name)) throw new Refusal(400, "Send the agent's `name`.");
      await session.reportHandoff(name);
      return sendJson(response, {});
    }
    if (typeof name !== "string") throw new Refusal(400, "Send the tool's `name`.");
    if (rest === "/describe") return sendJson(response, { description: session.describeTool(name) });
    if (rest !== "/call") throw new Refusal(404, "Not found.");
    sendJson(response, await call(name, body));
  };
}
