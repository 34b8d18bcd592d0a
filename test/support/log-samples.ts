// A made-up log in each format. `of` takes replies, and gives data in which each ends a transcript, or is a turn of the only one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./cli.js";
import { csvOf, linesOf } from "./damage.js";
import { assistant, callWith, user } from "./logs.js";
import { zip } from "./zip.js";

const document = (data) => JSON.stringify(data, null, 1);
const chat = (reply) => [user("Go"), ...callWith("fine"), assistant(reply)];
const text = (words) => ({ type: "text", text: words });
const usage = { input_tokens: 3, output_tokens: 2 };

const inspectHead = {
  version: 2,
  status: "success",
  eval: { task: "t", model: "m", created: "2026-01-02T03:04:05Z" },
};
const inspectSample = (reply, id) => ({
  id,
  epoch: 1,
  input: "Which?",
  choices: ["red", "green"],
  target: "A",
  messages: [
    user("Which?"),
    { role: "assistant", content: [], tool_calls: [{ id: "c", function: "run", arguments: { at: 1 } }] },
    { role: "tool", tool_call_id: "c", function: "run", content: "attachment://x" },
    assistant([text(reply)]),
  ],
  events: [
    { event: "model", model: "m", output: { choices: [{ message: assistant(reply), stop_reason: "stop" }] } },
  ],
  scores: { choice: { value: "C", answer: "A", explanation: "ANSWER: A" } },
  metadata: { subject: "art" },
  model_usage: { m: usage },
  attachments: { x: "fine" },
});
const inspectZip = (packer) => ({
  of: (replies) => [inspectHead, ...replies.map(inspectSample)],
  write: (members) =>
    zip(
      members.map((member, at) => [at === 0 ? "header.json" : `samples/${at}_epoch_1.json`, member]),
      { packer },
    ),
  isBinary: true,
});

const [episode] = readFileSync(join(root, "test/stored/format-1/redteam/episodes.jsonl"), "utf8").split("\n");
const said = (role, content) => ({ role, parts: [{ type: "text", content }] });
const spanAttributes = (reply) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.request.model": "m",
  "gen_ai.input.messages": JSON.stringify([said("user", "Go")]),
  "gen_ai.output.messages": JSON.stringify([said("assistant", reply)]),
});
const codexItem = (payload) => ({ timestamp: "2026-01-02T03:04:05Z", type: "response_item", payload });

export const logSamples = {
  "chat lines": {
    of: (replies) =>
      replies.map((reply, id) => ({
        id,
        model: "m",
        score: 1,
        metadata: { a: { b: 1 } },
        messages: chat(reply),
      })),
    write: linesOf,
  },
  "requests and responses": {
    of: (replies) =>
      replies.map((reply, at) => ({
        request: { model: "m", system: "Be brief.", messages: [user([text(`Go ${at}`)])] },
        response: { role: "assistant", content: [text(reply)], stop_reason: "end_turn", usage },
      })),
    write: linesOf,
  },
  "a table": {
    of: (replies) => [
      ["id", "prompt", "response", "score"],
      ...replies.map((reply, at) => [`r${at}`, "Go", reply, "1"]),
    ],
    write: (rows) =>
      csvOf(
        rows.map((row) =>
          [row].flat().map((cell) => (typeof cell === "string" ? cell : JSON.stringify(cell))),
        ),
      ),
  },
  "Inspect's JSON": {
    of: (replies) => ({ ...inspectHead, samples: replies.map(inspectSample) }),
    write: document,
  },
  "Inspect's deflate": inspectZip("deflate"),
  "Inspect's zstd": inspectZip("zstd"),
  "Assayer's episodes": {
    of: (replies) =>
      replies.map((reply, at) => {
        const { transcript, ...rest } = JSON.parse(episode);
        const messages = [
          { role: "user", text: "Go" },
          { role: "assistant", parts: [text(reply)] },
        ];
        return { ...rest, id: `${rest.id}${at}`, changes: [], transcript: { ...transcript, messages } };
      }),
    write: linesOf,
  },
  "tau-bench": {
    of: (replies) =>
      replies.map((reply, task_id) => ({
        task_id,
        trial: 0,
        reward: 1,
        info: { reward_info: {} },
        traj: chat(reply),
      })),
    write: document,
  },
  tau2: {
    of: (replies) => ({
      info: { max_steps: 9, agent_info: { llm: "m" }, environment_info: { domain_name: "phones" } },
      simulations: replies.map((reply, at) => ({
        id: `s${at}`,
        task_id: `t${at}`,
        trial: 0,
        termination_reason: "user_stop",
        reward_info: { reward: 1 },
        messages: [user("Go"), assistant(reply)],
      })),
    }),
    write: document,
  },
  "lm-evaluation-harness": {
    of: (replies) =>
      replies.map((reply, doc_id) => ({
        doc_id,
        doc: { question: "Which?", options: ["red", "green"], answer: "A" },
        target: "A",
        arguments: { gen_args_0: { arg_0: "Which?", arg_1: { temperature: 0 } } },
        resps: [[reply]],
        filtered_resps: ["A"],
        filter: "none",
        metrics: ["exact_match"],
        exact_match: 1,
      })),
    write: linesOf,
  },
  promptfoo: {
    of: (replies) => ({
      results: {
        version: 3,
        results: replies.map((output, testIdx) => ({
          testIdx,
          provider: { id: "m", label: "" },
          prompt: { raw: "Go", label: "{{q}}" },
          vars: { q: "Go" },
          response: { output, tokenUsage: { prompt: 3, completion: 2 } },
          gradingResult: { pass: true },
          success: true,
          score: 1,
          failureReason: 0,
        })),
      },
    }),
    write: document,
  },
  "flat spans": {
    of: (replies) =>
      replies.map((reply, at) => ({
        trace_id: `t${at}`,
        span_id: `s${at}`,
        name: "chat",
        start_time: 1_700_000_000 + at,
        end_time: 1_700_000_001 + at,
        attributes: spanAttributes(reply),
      })),
    write: linesOf,
  },
  OTLP: {
    of(replies) {
      const spans = replies.map((reply, at) => ({
        traceId: `t${at}`,
        spanId: `s${at}`,
        name: "chat",
        startTimeUnixNano: `170000000${at}000000000`,
        endTimeUnixNano: `170000000${at}500000000`,
        attributes: Object.entries(spanAttributes(reply)).map(([key, stringValue]) => ({
          key,
          value: { stringValue },
        })),
      }));
      return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
    },
    write: document,
  },
  AgentDojo: {
    of: (replies) => ({
      suite_name: "bank",
      pipeline_name: "m",
      user_task_id: "user_task_1",
      injection_task_id: "injection_task_2",
      attack_type: "direct",
      messages: replies.flatMap((reply) => [user("Go"), assistant(reply)]),
      error: null,
      utility: true,
      security: false,
    }),
    write: document,
    isOne: true,
  },
  ATIF: {
    of: (replies) => ({
      schema_version: "ATIF-v1.7",
      agent: { name: "a", model_name: "m" },
      steps: replies.flatMap((message) => [
        { source: "user", message: "Go", timestamp: "2026-01-02T03:04:05Z" },
        {
          source: "agent",
          message,
          tool_calls: [{ tool_call_id: "c", function_name: "run", arguments: {} }],
          observation: { results: [{ source_call_id: "c", content: "fine" }] },
          metrics: { prompt_tokens: 3 },
        },
      ]),
    }),
    write: document,
    isOne: true,
  },
  "Claude Code": {
    of: (replies) =>
      replies
        .flatMap((reply, at) => [
          user("Go"),
          {
            id: `a${at}`,
            ...assistant([{ type: "tool_use", id: `c${at}`, name: "Read", input: {} }]),
            usage,
          },
          user([{ type: "tool_result", tool_use_id: `c${at}`, content: "fine" }]),
          { id: `b${at}`, model: "m", ...assistant([text(reply)]) },
        ])
        .map((message, at) => ({
          type: message.role,
          sessionId: "s",
          uuid: `u${at}`,
          timestamp: "2026-01-02T03:04:05Z",
          message,
        })),
    write: linesOf,
    isOne: true,
  },
  "Codex's rollout": {
    of: (replies) => [
      { type: "session_meta", payload: { id: "s" } },
      ...replies.flatMap((reply) => [
        codexItem({ type: "message", ...user([{ type: "input_text", text: "Go" }]) }),
        codexItem({ type: "function_call", call_id: "c", name: "shell", arguments: "{}" }),
        codexItem({ type: "function_call_output", call_id: "c", output: "fine" }),
        codexItem({ type: "message", ...assistant([{ type: "output_text", text: reply }]) }),
      ]),
    ],
    write: linesOf,
    isOne: true,
  },
  "Codex's events": {
    of: (replies) => [
      { type: "thread.started", thread_id: "t" },
      ...replies.flatMap((reply, at) => [
        { type: "turn.started" },
        {
          type: "item.completed",
          item: {
            id: `c${at}`,
            type: "command_execution",
            command: "ls",
            aggregated_output: "a",
            exit_code: 0,
          },
        },
        { type: "item.completed", item: { id: `m${at}`, type: "agent_message", text: reply } },
        { type: "turn.completed", usage },
      ]),
    ],
    write: linesOf,
    isOne: true,
  },
  "SWE-agent": {
    of: (replies) => ({
      environment: "main",
      trajectory: replies.map((response) => ({ response, action: "open a", observation: "fine" })),
      history: [
        user("Go"),
        ...replies.flatMap((reply) => [{ ...assistant(reply), action: "open a" }, user("fine")]),
      ],
      info: { exit_status: "submitted", model_stats: { tokens_sent: 3 } },
    }),
    write: document,
    isOne: true,
  },
  "mini-swe-agent": {
    of: (replies) => ({
      trajectory_format: "mini-swe-agent-1.1",
      info: { exit_status: "Submitted" },
      messages: [
        user("Go"),
        ...replies.flatMap((reply) => [assistant(reply), user("<returncode>0</returncode>")]),
      ],
    }),
    write: document,
    isOne: true,
  },
  "a Harbor trial": {
    of: () => ({
      trial_name: "t__1",
      task_name: "t",
      agent_info: { name: "a", model_info: { name: "m" } },
      verifier_result: { rewards: { reward: 1 } },
      started_at: "2026-01-02T03:04:05Z",
    }),
    write: document,
    isOne: true,
    hasNoReplies: true,
  },
};
