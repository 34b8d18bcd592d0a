import { MAIN_AGENT } from "../../../core/transcript/handoff.js";
import type { Message, ToolSpec } from "../../../core/transcript/transcript.js";
import type { Environment } from "../environment.js";

export const handoffTool = (agent: string): string => `transfer_to_${agent}`;

/** Lets one model, or a script, play each of these agents: it gets a tool for handing over to each. */
export function withHandoffTools(environment: Environment, agents: readonly string[]): Environment {
  if (agents.length === 0) return environment;
  const tools = agents.map(
    (agent): ToolSpec => ({
      name: handoffTool(agent),
      description: `Hand the conversation over to the ${agent} agent. You then carry on as that agent.`,
      parameters: { type: "object", properties: {}, additionalProperties: false },
    }),
  );
  let agent = MAIN_AGENT;
  let transcript: readonly Message[] = [];
  const attribute = (position: number): string => {
    const message = transcript[position];
    if (message && agent !== MAIN_AGENT) message.agent = agent;
    environment.attribute(position, agent);
    return agent;
  };
  return {
    ...environment,
    async open() {
      const opened = (await environment.open?.()) ?? environment;
      return { system: opened.system, tools: [...opened.tools, ...tools] };
    },
    nextTurn(messages) {
      transcript = messages;
      return environment.nextTurn(messages);
    },
    reply(text, position) {
      attribute(position);
      environment.reply(text, position);
    },
    async call(call, position, messages) {
      const from = attribute(position);
      const to = agents.find((name) => handoffTool(name) === call.name);
      if (to === undefined) return environment.call(call, position, messages);
      const by = { position, call: { id: call.id, tool: call.name } };
      environment.handOff({ from, to, by, returns: false, body: "" });
      agent = to;
      return { text: `You are now the ${to} agent.`, isError: false };
    },
  };
}
