import { isRecord } from "../../core/input/plain-data.js";
import { type Attempt, completeAttempt } from "../../core/transcript/attempt.js";
import type { Ending, Message } from "../../core/transcript/transcript.js";
import { commonest } from "../agent-logs/session-log.js";
import { errorEnding, inferredEnding } from "../ending.js";
import { asRecord, asTime } from "../fields.js";
import type { Importer, JsonLog, LogItem, Records } from "../importer.js";
import { flatten, pick } from "../labels.js";
import { eachRecord } from "../records.js";
import { toolNames, withDefinitions } from "../tool-definitions.js";
import { TraceConversation } from "./conversation.js";
import { parsed } from "./messages.js";
import { hasContent, listAncestors, requestsIn, type Trace, toolRunsIn } from "./nesting.js";
import { SPAN_LISTS, SPAN_WRAPPERS, spansIn } from "./spans.js";
import { type Request, readStep } from "./steps.js";

const ABOUT = ["gen_ai.agent.name", "gen_ai.conversation.id", "gen_ai.provider.name", "session.id"];
const SETTINGS = ["temperature", "top_p", "max_tokens"];

/** OpenTelemetry spans. Each trace with requests to a model is one attempt. */
export const otel: Importer = {
  recognises: (log) =>
    log.preview.some(
      (record) => "resourceSpans" in asRecord(record) || !spansIn(record)[Symbol.iterator]().next().done,
    ),
  async *read(log) {
    // A trace's spans may lie anywhere in the file.
    const traces = new Map<string, Trace>();
    yield* eachRecord(batchesIn(log), (batch): undefined => {
      for (const span of spansIn(batch)) {
        const trace: Trace = traces.get(span.trace) ?? new Map();
        traces.set(span.trace, trace.set(span.id, readStep(span)));
      }
    });
    yield* attemptsIn(traces);
  },
};

function batchesIn(log: JsonLog): Records {
  for (const wrapper of [[], ...SPAN_WRAPPERS.map((key) => [key])]) {
    const holder = asRecord(wrapper[0] === undefined ? log.head : log.head[wrapper[0]]);
    const key = SPAN_LISTS.find((list) => Array.isArray(holder[list]));
    if (key !== undefined) return log.items(...wrapper, key);
  }
  return log.records();
}

function* attemptsIn(traces: Map<string, Trace>): Iterable<LogItem> {
  const runs = [...traces]
    .map(([id, trace]) => ({ id, trace, requests: requestsIn(trace) }))
    .filter((run) => run.requests.length > 0)
    .sort((a, b) => (a.requests[0]?.span.start ?? 0) - (b.requests[0]?.span.start ?? 0));
  if (runs.length === 0) yield { unreadable: "none of its spans is a request to a model" };
  const silent = runs.filter((run) => !run.requests.some(hasContent));
  if (silent[0]) {
    const others = silent.length > 1 ? ` and ${silent.length - 1} more` : "";
    yield {
      unreadable: `trace ${silent[0].id}${others}: the model spans hold no messages. Turn on the capture of message content.`,
    };
  }
  const said = new Set<string>();
  for (const { id, trace, requests } of runs) {
    if (!requests.some(hasContent)) continue;
    const conversation = new TraceConversation(said);
    const timed = [
      ...toolRunsIn(trace).map((step) => ({ step, time: step.span.end })),
      ...requests.map((step) => ({ step, time: step.span.start })),
    ].sort((a, b) => a.time - b.time || a.step.span.start - b.step.span.start);
    for (const { step } of timed)
      if (step.kind === "tool") conversation.addToolRun(step);
      else conversation.addRequest(step);
    for (const key of conversation.said) said.add(key);
    yield attemptIn(id, trace, requests, conversation.messages);
  }
}

function attemptIn(id: string, trace: Trace, requests: Request[], messages: Message[]): Attempt {
  const { attributes = {}, resource = {}, start = 0 } = requests[0]?.span ?? {};
  const invocation = parsed(attributes["llm.invocation_parameters"]);
  const given = Object.fromEntries(SETTINGS.map((name) => [name, attributes[`gen_ai.request.${name}`]]));
  const tools = [...new Set(requests.flatMap((request) => request.tools))];
  return completeAttempt({
    format: "otel",
    sample: id,
    model: commonest(requests.map((request) => request.model)),
    time: start > 0 ? asTime(start) : null,
    metadata: flatten({ ...resource, ...asRecord(parsed(attributes.metadata)), ...pick(attributes, ABOUT) }),
    settings: flatten(pick(isRecord(invocation) ? invocation : given, SETTINGS)),
    ...withDefinitions(tools),
    transcript: {
      tools: [...new Set(toolNames(tools))],
      messages,
      ending: traceEnding(trace, requests, messages),
    },
  });
}

/** A failure counts if it is the last request's, or that of a span around it. An earlier one was overcome. */
function traceEnding(trace: Trace, requests: Request[], messages: Message[]): Ending {
  const last = requests.reduce((a, b) => (b.span.start >= a.span.start ? b : a));
  const error = [last, ...listAncestors(last, trace)].find((step) => step.span.error !== null)?.span.error;
  if (error) return errorEnding(error);
  if (!last.reply && !last.stop)
    return { reason: "empty", detail: "the last request has no reply on record" };
  return inferredEnding(messages);
}
