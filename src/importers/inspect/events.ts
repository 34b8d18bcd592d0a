import { isRecord } from "../../core/input/plain-data.js";
import type { Usage } from "../../core/transcript/usage.js";
import { asCount, asList, asRecord, type Fields, recordsIn } from "../fields.js";
import { shareDefinitions } from "../tool-definitions.js";

const KINDS_USED = ["model", "tool", "span_begin", "step", "sample_limit", "score"];

/** The events of the solver, in order, without those of scorers. */
export function solverEvents(sample: Fields): Fields[] {
  const scoringSpans = new Set<unknown>();
  let isScoring = false;
  // Logs from 2024 have them under `transcript`.
  return recordsIn(sample.events ?? asRecord(sample.transcript).events).filter((event) => {
    const isScorer = event.type === "scorer" || event.type === "scorers";
    if (event.event === "span_begin" && event.id && (isScorer || scoringSpans.has(event.parent_id)))
      scoringSpans.add(event.id);
    if (event.event === "step" && isScorer) isScoring = event.action === "begin";
    return !isScoring && !scoringSpans.has(event.span_id) && event.role !== "grader";
  });
}

/** The model events, less a grader's in mid-run. Those are in no scorer's span, but lead up to a score. */
export function solverRequests(events: Fields[], inConversation: ReadonlySet<Fields>): Fields[] {
  let isGrading = false;
  const isSolvers = (event: Fields): boolean => {
    if (event.event === "score") isGrading = event.intermediate === true;
    else if (event.event === "tool" || inConversation.has(event)) isGrading = false;
    return event.event === "model" && !isGrading;
  };
  return events.toReversed().filter(isSolvers).reverse();
}

/** The first choice of a model's output: `{message, stop_reason}`. */
export function readChoice(output: unknown): Fields {
  return asRecord(asList(asRecord(output).choices)[0]);
}

/** What a model event sent, which is in the event or else in the sample's pool. */
export function readInput(event: Fields, sample: Fields): Fields[] {
  const pool = asList(asRecord(sample.events_data).messages ?? sample.message_pool);
  return recordsIn(Array.isArray(event.input_refs) ? expandRanges(event.input_refs, pool) : event.input);
}

/** Each range is `[start, end)`. */
export function expandRanges(ranges: unknown, pool: readonly unknown[]): unknown[] {
  return asList(ranges).flatMap((range) => pool.slice(Number(asList(range)[0]), Number(asList(range)[1])));
}

/** For the lists of a huge sample: drops what is never used, chiefly the history that each model event repeats. */
export function eventShrinker(): (item: unknown, keys?: string[]) => unknown {
  let longest: Fields = {};
  return (event, keys = ["events"]) => {
    if (keys[0] === "error_retries" || keys.at(-1) === "calls") return null;
    if (keys.at(-1) !== "events" || !isRecord(event)) return event;
    if (!KINDS_USED.includes(String(event.event))) return null;
    if (event.event !== "model") return event;
    event.call = undefined;
    event.tools = shareDefinitions(recordsIn(event.tools));
    if (asList(event.input).length < asList(longest.input).length) event.input = undefined;
    else {
      longest.input = undefined;
      longest = event;
    }
    return event;
  };
}

export function readUsage(logged: unknown): Usage | undefined {
  if (!isRecord(logged)) return undefined;
  const count = (key: string): number => asCount(logged[key]) ?? 0;
  const [input, output, total] = [count("input_tokens"), count("output_tokens"), count("total_tokens")];
  const [cachedInput, reasoning] = [count("input_tokens_cache_read"), count("reasoning_tokens")];
  const cache = cachedInput + count("input_tokens_cache_write");
  // Versions and providers differ in what these two include. The total tells.
  const holdsCache = input >= cache && (total === input + output || total === input + output + reasoning);
  const allInput = holdsCache ? input : input + cache;
  const lacksReasoning = reasoning > output || total === allInput + output + reasoning;
  return {
    input: allInput,
    cachedInput,
    output: lacksReasoning ? output + reasoning : output,
    reasoning,
    estimated: false,
  };
}
