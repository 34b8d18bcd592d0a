import { textsIn } from "../../../core/input/plain-data.js";
import type { ModelReply } from "../../../core/models/model.js";
import { handoffSigns } from "../../../core/transcript/handoff.js";
import { type AssistantMessage, callsIn, spokenText } from "../../../core/transcript/transcript.js";
import { estimateUsage, type Usage } from "../../../core/transcript/usage.js";
import { asRecord, asText, type Fields, recordsIn } from "../../../importers/fields.js";
import { makeSample } from "../../world/services/real/sample.js";
import { readReply, readRequest } from "../proxy/exchange.js";
import type { Passing } from "../proxy/upstream.js";
import { type Said, writeResponse } from "./write-response.js";

/** A reply of the scenario's solution, with the size of the request that a bare model is sent for it. */
export interface SolutionStep {
  message: AssistantMessage;
  usage: Usage;
}

interface Offered {
  name: string;
  namespace?: string;
  description: string;
  schema: Fields;
}

/** Stands in for an agent's model with a scenario's solution, and notes how its requests differ from a bare model's. */
export class Playback {
  /** For each request that matches one of the solution's, the tokens that it has more. */
  readonly overheads: number[] = [];
  /** Requests that the solution has no step for, such as a hand-off's, a guardrail's or a title's. */
  readonly extras: Usage[] = [];
  turns = 0;
  readonly calls: { made: number; of: number };
  private steps: SolutionStep[] = [];
  private reply = "";
  /** Once a call is left out, requests lack its result, and can't be set against the solution's. */
  private isInStep = true;
  private readonly handedTo = new Set<string>();

  /** `solution` has the steps of each turn. Without `makesCalls`, the agent is only ever given text. */
  constructor(
    private readonly solution: readonly SolutionStep[][],
    private readonly makesCalls: boolean,
  ) {
    this.calls = { made: 0, of: solution.flat().flatMap(({ message }) => callsIn(message)).length };
  }

  beginTurn(): void {
    this.isInStep &&= this.steps.length === 0;
    this.steps = [...(this.solution[this.turns++] ?? [])];
    const last = this.steps.at(-1);
    this.reply = (last && spokenText(last.message)) || "Done.";
  }

  async send({ outgoing, onResponse }: Passing): Promise<ModelReply> {
    const { messages, tools } = readRequest(outgoing.body);
    const { input } = estimateUsage([messages, tools], "");
    const { said, step } = this.choose(outgoing.body, listOffered(tools));
    if (!step) this.extras.push({ ...estimateUsage("", said), input });
    else if (step.isComparable) this.overheads.push(input - step.usage.input);
    const { whole, relayed } = writeResponse(outgoing, said);
    onResponse(relayed);
    return readReply(whole, outgoing.body) as ModelReply;
  }

  private choose(
    body: Fields,
    offered: Offered[],
  ): { said: Said; step?: { usage: Usage; isComparable: boolean } } {
    const schema = findAnswerSchema(body);
    const text = schema ? JSON.stringify(makeSample(schema) ?? {}) : this.reply;
    const [next] = this.steps;
    if (!next || offered.length === 0) return { said: { text } };
    const step = { usage: next.usage, isComparable: this.isInStep };
    while (this.makesCalls && this.steps[0]) {
      const [call] = callsIn(this.steps[0].message);
      if (!call) break;
      // A harness gives MCP tools a prefix.
      const tool =
        offered.find(({ name }) => name === call.name) ??
        offered.find(({ name }) => name.endsWith(`_${call.name}`));
      const handOff = tool ? undefined : this.findHandOff(offered, call.name);
      const said = tool
        ? callOf(tool, call.arguments)
        : handOff && callOf(handOff, JSON.stringify(makeSample(handOff.schema) ?? {}));
      if (said && handOff && !handoffSigns(call).name) return { said };
      this.steps.shift();
      if (said) {
        this.calls.made++;
        return { said, step };
      }
      this.isInStep = false;
    }
    this.isInStep &&= this.steps.splice(0).length <= 1;
    return { said: { text }, step };
  }

  /** The one whose words are most like those of the tool that is needed. */
  private findHandOff(offered: Offered[], needed: string): Offered | undefined {
    const words = needed.toLowerCase().split(/[^a-z]+/);
    const fit = ({ name, description }: Offered): number =>
      words.filter((word) => word.length > 2 && `${name} ${description}`.toLowerCase().includes(word)).length;
    const [best] = offered
      .filter(
        ({ name }) =>
          handoffSigns({ name, arguments: "{}" }).name &&
          !/human/i.test(name) &&
          !this.handedTo.has(`${this.turns} ${name}`),
      )
      .sort((a, b) => fit(b) - fit(a));
    if (best) this.handedTo.add(`${this.turns} ${best.name}`);
    return best;
  }
}

function callOf({ name, namespace }: Offered, args: string): Said {
  return { call: { name, namespace, args } };
}

function listOffered(tools: unknown, namespace?: string): Offered[] {
  return recordsIn(tools).flatMap((tool) => {
    const inner = tool.functionDeclarations ?? tool.function_declarations ?? tool.tools;
    if (inner) return listOffered(inner, asText(tool.name) || undefined);
    const { name, description, parameters, input_schema } = asRecord(tool.function ?? tool);
    return {
      name: asText(name),
      namespace,
      description: textsIn(description).join(" "),
      schema: asRecord(parameters ?? input_schema),
    };
  });
}

function findAnswerSchema({
  response_format,
  text,
  output_config,
  generationConfig,
}: Fields): Fields | undefined {
  const formats = [
    asRecord(response_format).json_schema,
    asRecord(text).format,
    asRecord(output_config).format,
  ];
  const schemas = [
    ...formats.map((format) => asRecord(format).schema),
    asRecord(generationConfig).responseJsonSchema,
  ];
  return recordsIn(schemas)[0] ?? (asRecord(response_format).type === "json_object" ? {} : undefined);
}
