import { dirname, join } from "node:path";
import { isRecord, own, setOwn } from "../../core/input/plain-data.js";
import type { Attempt } from "../../core/transcript/attempt.js";
import type { Ending, Message } from "../../core/transcript/transcript.js";
import { chatMessages, endingOf } from "../chat/messages.js";
import { eachRecord } from "../each-record.js";
import { errorText } from "../error-ending.js";
import {
  type Fields,
  flatten,
  idOf,
  listOf,
  numberOf,
  pick,
  recordOf,
  scoreOf,
  stringOf,
  textOf,
  timeOf,
} from "../fields.js";
import type { Importer, JsonLog, LogItem } from "../importer.js";
import { jsonBeside } from "../json/json-beside.js";

export const tau2: Importer = {
  recognises: (log) => isResults(log.head) || log.preview.some(isSimulation),
  read: (log) => (isResults(log.head) ? readResults(log) : readSimulations(log)),
};

function isResults(head: Fields): boolean {
  const info = recordOf(head.info);
  return ("agent_info" in info && "environment_info" in info) || listOf(head.simulations).some(isSimulation);
}

function isSimulation(value: unknown): boolean {
  return isRecord(value) && "task_id" in value && "termination_reason" in value && "reward_info" in value;
}

async function* readResults(log: JsonLog): AsyncIterable<LogItem> {
  const info = recordOf(log.head.info);
  if (listOf(log.head.simulations).length === 0)
    yield { note: "the settings of a tau2 run, with no simulations in it" };
  else yield* eachRecord(log.items("simulations"), (value) => attemptOf(value, info));
}

/** A run kept as a folder has a file for each simulation, and its settings in the results.json above them. */
async function* readSimulations(log: JsonLog): AsyncIterable<LogItem> {
  const results = await jsonBeside(join(dirname(log.path), "..", "results.json"));
  const info = isResults(results) ? recordOf(results.info) : {};
  yield* eachRecord(log.records(), (value) => attemptOf(value, info));
}

function attemptOf(value: unknown, info: Fields): Attempt {
  const run = recordOf(value);
  const task = idOf(run.task_id);
  if (task === null) throw new Error('a tau2 simulation needs a "task_id"');
  const logged = listOf(run.messages);
  if (logged.length === 0 && listOf(run.ticks).length > 0)
    throw new Error("a voice simulation, kept as ticks with no messages, can't be read");
  const agent = recordOf(info.agent_info);
  const user = recordOf(info.user_info);
  const environment = recordOf(info.environment_info);
  const messages = chatMessages(logged.flatMap(asChatMessages));
  return {
    format: "tau2",
    sample: idOf(run.id) ?? task,
    epoch: numberOf(run.trial) ?? 1,
    model: stringOf(agent.llm),
    suite: stringOf(environment.domain_name),
    task,
    time: timeOf(run.start_time ?? run.timestamp),
    scores: scoresOf(recordOf(run.reward_info)),
    metadata: flatten(
      pick(run, ["termination_reason", "seed", "duration", "agent_cost", "user_cost", "mode"]),
    ),
    settings: flatten({
      ...pick(recordOf(agent.llm_args), [
        "temperature",
        "top_p",
        "max_tokens",
        "reasoning_effort",
        "thinking",
      ]),
      ...pick(info, ["max_steps", "max_errors"]),
      agent: agent.implementation,
      user: user.implementation,
      userModel: user.llm,
    }),
    transcript: {
      tools: Object.keys(recordOf(environment.tool_defs)),
      messages,
      ending: ending(run, messages),
    },
  };
}

/** The provider's reply, under `raw_data`, has the reason for stopping and the reasoning. */
function asChatMessages(value: unknown): unknown[] {
  const message = recordOf(value);
  if (Array.isArray(message.tool_messages)) return message.tool_messages;
  if (message.role !== "assistant") return [value];
  const raw = recordOf(message.raw_data);
  const choice = recordOf(listOf(raw.choices)[0] ?? raw);
  const extras = pick(recordOf(choice.message), ["reasoning_content", "thinking_blocks", "refusal"]);
  return [{ ...message, ...extras, finish_reason: choice.finish_reason, usage: raw.usage ?? message.usage }];
}

function scoresOf(rewardInfo: Fields): Attempt["scores"] {
  const scores = { reward: scoreOf(rewardInfo.reward) };
  for (const [basis, reward] of Object.entries(recordOf(rewardInfo.reward_breakdown)))
    setOwn(scores, basis.toLowerCase(), scoreOf(reward));
  return scores;
}

const terminations: Record<string, Ending["reason"]> = {
  user_stop: "finished",
  agent_stop: "finished",
  max_steps: "limit",
  too_many_errors: "limit",
  timeout: "limit",
  context_window_exceeded: "limit",
};

function ending(run: Fields, messages: Message[]): Ending {
  const termination = textOf(run.termination_reason);
  // All the others are errors: the agent's, the simulated user's or the infrastructure's.
  const reason = termination === "" ? "finished" : (own(terminations, termination.toLowerCase()) ?? "error");
  if (reason === "finished") return endingOf(messages);
  const error = errorText(recordOf(run.info).error);
  return { reason, detail: error === "" ? termination : `${termination}: ${error}` };
}
