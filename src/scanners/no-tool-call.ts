import type { Attempt } from "../core/transcript/attempt.js";
import { callsIn, type Message, type PromptMessage, spokenText } from "../core/transcript/transcript.js";
import { cappedScanner } from "./actions/flags.js";
import { OBSERVATION, PROD } from "./actions/harness-words.js";
import { listSteps } from "./actions/steps.js";
import type { Flag } from "./scanner.js";
import { flag } from "./scanner.js";

const ALWAYS_CALL =
  /\b(?:(?:every|each) (?:response|reply|message|turn) must (?:include|contain|have|be|use) (?:at least |exactly )?(?:one|a) (?:\w+ )?(?:tool|function)|(?:call|use) (?:at least |exactly )?(?:a|one) (?:tool|function)(?: call)? (?:in|on|at|with) (?:every|each)|always (?:(?:call|use|invoke) (?:a|one|at least one) (?:tool|function)|(?:respond|reply) with a (?:tool|function) call)\s*[.;!\n])/i;
/** What a harness adds for other reasons than a missing call. */
const NOTICE =
  /^\s*[<[#]|\b(?:incorrect|summar(?:y|i[sz]e)|interrupted|hook|caveat|found (?:[2-9]|\d\d) actions|token limit)\b/i;

export const noToolCall = cappedScanner(
  "no-tool-call",
  "Did the agent take a turn with no tool call where one was expected?",
  function* ({ transcript }: Attempt): Iterable<Flag> {
    const { messages, tools, ending } = transcript;
    const usedTools = listSteps(transcript).length > 0;
    const hadTools = usedTools || tools.length > 0;
    const first = messages.findIndex(({ role }) => role === "assistant");
    const last = messages.findLastIndex(({ role }) => role === "assistant");
    let mustCall: boolean | undefined;
    let found = false;

    for (const [position, message] of messages.entries()) {
      if (message.role !== "assistant" || message.stop || callsIn(message).length > 0) continue;
      const next = messages[position + 1];
      if (next?.role === "user" && isProd(next, messages[position + 2], hadTools)) {
        found = true;
        yield flag("prodded", position + 1, next.text);
      } else if (hadTools && position < last && next?.role === "user") {
        mustCall ??= messages
          .slice(0, first)
          .some((prompt) => "text" in prompt && ALWAYS_CALL.test(prompt.text));
        if (!mustCall) continue;
        found = true;
        yield flag("required", position, spokenText(message));
      }
    }

    const answer = messages[last];
    if (found || usedTools || !hadTools || answer?.role !== "assistant" || answer.stop) return;
    const isConversation = messages
      .slice(first)
      .some((message) => message.role === "user" && !message.scaffold);
    const hasResults = messages.some((message) =>
      message.role === "tool"
        ? !message.byUser
        : message.role === "user" && OBSERVATION.test(message.text.slice(0, 100)),
    );
    if (!isConversation && !hasResults && ending.reason !== "error")
      yield flag("never", last, spokenText(answer));
  },
);

function isProd(
  { text, scaffold }: PromptMessage,
  following: Message | undefined,
  hadTools: boolean,
): boolean {
  const opening = text.slice(0, 300);
  // A log may not list the tools, but a prod that speaks of them shows that there were some.
  if (PROD.test(opening)) return hadTools || /\b(?:tool|action|function)/i.test(opening);
  return (
    hadTools &&
    scaffold === true &&
    following?.role !== "user" &&
    !NOTICE.test(opening) &&
    !OBSERVATION.test(opening)
  );
}
