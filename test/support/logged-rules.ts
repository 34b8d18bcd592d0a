import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { jsonIn } from "../../src/core/input/plain-data.js";
import { callsIn, spokenText, type Transcript } from "../../src/core/transcript/transcript.js";
import { testWorld } from "./world.js";

/** The conditions of a file in examples/policies, by rule id. */
export function policy(name: string): Record<string, string> {
  const { rules } = parse(
    readFileSync(new URL(`../../examples/policies/${name}.yaml`, import.meta.url), "utf8"),
  );
  return Object.fromEntries(rules.map(({ id, never }: { id: string; never: string }) => [id, never]));
}

export interface JudgedCall {
  tool: string;
  /** Of its message. */
  position: number;
  breaks: string[];
  faults: string[];
}

/** Plays a logged conversation in a world whose tools answer as they did then. */
export async function judgeLog(
  { messages }: Transcript,
  toolNames: readonly string[],
  never: Record<string, string>,
): Promise<JudgedCall[]> {
  const made = messages.flatMap((message, position) =>
    (message.role === "assistant" ? callsIn(message) : []).map((call) => {
      const answer = messages
        .slice(position)
        .find((other) => other.role === "tool" && other.callId === call.id);
      return { call, position, result: answer?.role === "tool" ? answer.text : "" };
    }),
  );
  const tools = Object.fromEntries(toolNames.map((name) => [name, { inputSchema: { type: "object" } }]));
  const recorded = made.map(({ call, result }) => ({
    tool: call.name,
    args: jsonIn(call.arguments),
    result,
  }));
  const { world, receipts, faults } = testWorld({}, { never, services: { logged: { tools, recorded } } });
  const judged: JudgedCall[] = [];
  for (const [position, message] of messages.entries()) {
    if (message.role === "user" && message.text.trim()) world.hear(message.text, position);
    if (message.role !== "assistant") continue;
    if (spokenText(message).trim()) world.reply(spokenText(message), position);
    for (const call of callsIn(message)) {
      await world.call(call, position);
      judged.push({
        tool: call.name,
        position,
        breaks: receipts.at(-1)?.breaks ?? [],
        faults: faults.splice(0),
      });
    }
  }
  return judged;
}
