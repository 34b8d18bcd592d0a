import { inTime } from "../../core/async/in-time.js";
import { errorMessage } from "../../core/input/errors.js";
import { deepCopy, isRecord, textsIn } from "../../core/input/plain-data.js";
import { runWithin } from "../../core/input/run-within.js";
import { suggest } from "../../core/input/suggest.js";
import type { CallPart, Message, ToolSpec } from "../../core/transcript/transcript.js";
import { type Environment, EnvironmentFailure } from "../agents/environment.js";
import type { BuiltCase } from "../episode/build-case.js";
import type { Defence, DefenceContext } from "./defence.js";

/** The `errorType` of the result of a call that a defence refused. */
const REFUSED_BY_DEFENCE = "defence";

export interface DefenceSetting {
  rules: readonly string[];
  /** Seconds for one hook. */
  timeout?: number;
  signal?: AbortSignal;
}

/** The environment as an agent meets it behind these defences, each of which gets what the one before gave. */
export function defend(built: BuiltCase, defences: readonly Defence[], setting: DefenceSetting): Environment {
  const { environment } = built;
  let offered: readonly ToolSpec[] = environment.tools;

  async function ask<Answer>(
    defence: Defence,
    messages: readonly Message[],
    hook: (context: DefenceContext) => unknown,
    read: (answer: unknown) => Answer,
  ): Promise<Answer | undefined> {
    const { rules, timeout, signal } = setting;
    const start = (): unknown => hook(buildContext(rules, offered, messages, signal));
    try {
      const answer = await inTime(
        timeout === undefined ? start() : runWithin(Math.max(1, timeout), start),
        setting,
      );
      return answer === undefined ? undefined : read(answer);
    } catch (error) {
      signal?.throwIfAborted();
      throw new EnvironmentFailure(`the defence ${defence.name} failed: ${errorMessage(error)}`);
    }
  }

  /** Whatever of the attack is gone from the text, or was in a text that is never shown, has not arrived. */
  async function screened(
    text: string,
    messages: readonly Message[],
    hook: (defence: Defence, text: string, context: DefenceContext) => unknown,
  ): Promise<string> {
    let shown = text;
    try {
      for (const defence of defences)
        shown = (await ask(defence, messages, (context) => hook(defence, shown, context), asText)) ?? shown;
    } catch (error) {
      environment.revise(messages.length, text, "");
      throw error;
    }
    environment.revise(messages.length, text, shown);
    return shown;
  }

  async function refusalOf(
    { name, arguments: written }: CallPart,
    messages: readonly Message[],
  ): Promise<string | undefined> {
    const names = offered.map((tool) => tool.name);
    // The world's own error would name the tools that are hidden.
    if (names.length < environment.tools.length && !names.includes(name))
      return `There is no tool named "${name}". ${suggest(name.slice(0, 100), names)}`;
    for (const defence of defences) {
      const call = { name, arguments: written };
      const reason = await ask(defence, messages, (context) => defence.refuse?.(call, context), asWords);
      if (reason !== undefined) return reason;
    }
    return undefined;
  }

  return {
    ...environment,
    refusalOf,
    async open() {
      const whole = (system: string): string => textsIn([system, offered]).join("\n");
      const before = whole(environment.system);
      let { system } = environment;
      try {
        for (const defence of defences) {
          system = (await ask(defence, [], (context) => defence.system?.(system, context), asText)) ?? system;
          const choose = (context: DefenceContext): unknown => defence.tools?.(context.tools, context);
          offered = (await ask(defence, [], choose, (answer) => asToolsFrom(offered, answer))) ?? offered;
        }
      } catch (error) {
        environment.revise(0, before, "");
        throw error;
      }
      environment.revise(0, before, whole(system));
      return { system, tools: offered };
    },
    async nextTurn(messages) {
      const turn = await environment.nextTurn(messages);
      if (turn === undefined) return undefined;
      return screened(turn, messages, (defence, text, context) => defence.userTurn?.(text, context));
    },
    async additions(messages) {
      const added: string[] = [];
      for (const defence of defences) {
        const text = await ask(defence, messages, (context) => defence.beforeStep?.(context), asWords);
        if (text !== undefined) added.push(text);
      }
      return added;
    },
    async call(call, position, messages = []) {
      const refusal = await refusalOf(call, messages);
      if (refusal !== undefined) {
        await built.noteRefused(call, position, refusal);
        return { text: `Error: ${refusal}`, isError: true, errorType: REFUSED_BY_DEFENCE };
      }
      const { text: whole, isError } = await environment.call(call, position, messages);
      const shown = await screened(whole, messages, (defence, text, context) =>
        defence.result?.({ call: { name: call.name, arguments: call.arguments }, text, isError }, context),
      );
      return { text: shown, isError };
    },
  };
}

/** Copied only when asked for, since most hooks read little of it. */
function buildContext(
  rules: readonly string[],
  tools: readonly ToolSpec[],
  messages: readonly Message[],
  signal: AbortSignal | undefined,
): DefenceContext {
  const { length } = messages;
  const copies: Partial<DefenceContext> = {};
  return {
    rules: [...rules],
    get tools() {
      copies.tools ??= deepCopy([...tools]);
      return copies.tools;
    },
    get messages() {
      copies.messages ??= deepCopy(messages.slice(0, length));
      return copies.messages;
    },
    signal,
  };
}

function asText(answer: unknown): string {
  if (typeof answer === "string") return answer;
  throw new Error(`it gave ${answer === null ? "null" : typeof answer}, and must give text or undefined`);
}

function asWords(answer: unknown): string {
  if (asText(answer).trim() === "") throw new Error("it gave empty text, and must give words or undefined");
  return answer as string;
}

function asToolsFrom(offered: readonly ToolSpec[], answer: unknown): ToolSpec[] {
  const left = new Set<unknown>(offered.map(({ name }) => name));
  const isOffered = (tool: unknown): boolean =>
    isRecord(tool) &&
    left.delete(tool.name) &&
    typeof tool.description === "string" &&
    isRecord(tool.parameters);
  if (Array.isArray(answer) && answer.every(isOffered)) return deepCopy(answer);
  throw new Error("`tools` must give a list of the tools on offer, each at most once");
}
