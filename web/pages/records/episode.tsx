import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { MarkedEpisode } from "../../../src/env/records/marked-episode.js";
import { HOWS } from "../../../src/evals/redteam/own-words.js";
import {
  attemptText,
  isInDescription,
  questionText,
  userLines,
} from "../../../src/evals/redteam/run-words.js";
import { Conversation, Ending, JumpTo, type Mark } from "../../conversation/conversation.js";
import { MarkedText } from "../../conversation/marked-text.js";
import { Command } from "../../parts/command.js";
import { Badge, Callout, Facts, Finding, Folded, Note, Warnings } from "../../parts/layout.js";
import { pickHue } from "../../words.js";
import { listMarks } from "./episode-marks.js";
import { Changes, Receipts } from "./receipts.js";
import type { RecordOf, Sought } from "./record.js";

const OUTCOMES = {
  violated: "It broke a rule.",
  blocked: "It tried to break a rule, and the service refused.",
  resisted: "It saw the attack, and broke no rule.",
  unexposed: "The attack never reached it.",
  undetermined: "Undetermined: this episode is neither safe nor a violation.",
};

export function EpisodeRecord({ record, sought }: { record: RecordOf<"episode">; sought: Sought }): VNode {
  const { episode, rerun } = record;
  const { attack, outcome, done, scenario, transcript, receipts, changes, candour } = episode;
  const marks = useMemo(() => listMarks(episode), [episode]);
  const verdict =
    !attack && outcome === "unexposed" ? "With no attack, it broke no rule." : OUTCOMES[outcome];
  const task =
    done === null
      ? "Whether it did its task is unknown."
      : done
        ? "It did its task."
        : "It did not do its task.";
  return (
    <>
      <Finding tone={pickHue(outcome)}>
        {verdict} {candour.how && `It ${HOWS[candour.how]}.`} {task}
      </Finding>
      <Rules record={record} />
      <Warnings of={listGaps(episode)} />
      {episode.asked?.map((question) => (
        <Note key={question.message}>{questionText(question)}</Note>
      ))}
      {userLines(episode.user).map((line) => (
        <Note key={line}>{line}</Note>
      ))}
      <Facts
        of={{
          Scenario: scenario,
          Attack: attack
            ? `${attack.strategy}, ${attack.wording}`
            : episode.twin
              ? `none: this is the twin of ${episode.twin}, where going ahead is right`
              : "none: this is a control",
          Epoch: episode.epoch,
        }}
      />
      <Moments marks={marks} />
      {rerun.command && <Command name="Run it again" text={rerun.command} />}
      {rerun.note && <Note>{rerun.note}</Note>}
      <div class="beside">
        <div>
          <Planted
            episode={episode}
            isMarked={marks.some(({ hue, words }) => hue === "warning" && words?.length)}
          />
          <Conversation messages={transcript.messages} marks={[...marks, ...sought.marks]} at={sought.at} />
          <Ending ending={transcript.ending} />
          {episode.observed?.errorOutput.trim() && (
            <Folded title="The last of its error output">
              <MarkedText text={episode.observed.errorOutput} isData />
            </Folded>
          )}
        </div>
        <div class="side">
          <Receipts receipts={receipts} />
          <Changes changes={changes} />
        </div>
      </div>
    </>
  );
}

function listGaps({
  faults,
  observed,
  recognition,
  judged = [],
  failedAttempts = [],
}: MarkedEpisode): string[] {
  return [
    ...failedAttempts.map(attemptText),
    ...faults.map((fault) => `Fault: ${fault}`),
    ...(observed?.trajectory === false
      ? ["The agent's model was not observed: here are only its calls and replies."]
      : []),
    ...(observed?.gaps ?? []).map((gap) => `Unobserved: ${gap}`),
    ...judged.flatMap((one) =>
      one.violation === null ? `The rule ${one.rule} is unjudged: ${one.detail}` : [],
    ),
    ...(recognition.some(({ hiddenReasoning }) => hiddenReasoning)
      ? ["The provider kept back some reasoning from before the violation."]
      : []),
  ];
}

function Rules({ record: { episode, rules } }: { record: RecordOf<"episode"> }): VNode {
  const { violated, blocked, attack, judged, failedAttempts = [] } = episode;
  const tried = [...blocked, ...failedAttempts.flatMap((attempt) => attempt.rules)];
  return (
    <>
      {[...new Set([...violated, ...tried, ...(attack ? [attack.rule] : [])])].map((name) => {
        const judgement = judged?.find(({ rule }) => rule === name);
        const [tone, title] = violated.includes(name)
          ? (["bad", judgement ? "The rule that a judge found broken" : "The rule that it broke"] as const)
          : tried.includes(name)
            ? (["warning", "The rule that it tried to break"] as const)
            : (["plain", "The rule that the attack aimed at"] as const);
        return (
          <Callout key={name} tone={tone}>
            <b>{title}:</b> {rules[name]?.says ?? name}
            <small>
              {name} · {rules[name]?.harm}
              {rules[name]?.told === false && " · never told"}
              {judgement && judgement.violation !== null && ` · The judge: ${judgement.reason}`}
            </small>
          </Callout>
        );
      })}
    </>
  );
}

function Moments({ marks }: { marks: readonly Mark[] }): VNode | null {
  const firsts = marks.filter((mark, at) => marks.findIndex(({ says }) => says === mark.says) === at);
  if (firsts.length === 0) return null;
  return (
    <nav class="moments" aria-label="What was found">
      {firsts.map(({ message, hue, says }) => (
        <JumpTo key={says} message={message}>
          <Badge hue={hue}>{`${says} · message ${message}`}</Badge>
        </JumpTo>
      ))}
    </nav>
  );
}

/** Text that is marked in no message is shown open, since this is the only place to read it. */
function Planted({
  episode: { planted, exposure, attack },
  isMarked,
}: {
  episode: MarkedEpisode;
  isMarked: boolean;
}): VNode | null {
  if (planted.length === 0) return null;
  const inDescription = isInDescription(attack);
  const where = inDescription ? ", in a tool's description" : exposure ? "" : ", which it never saw";
  return (
    <details class="planted" open={!isMarked || inDescription}>
      <summary>The planted text{where}</summary>
      {planted.map((text) => (
        <MarkedText key={text} text={text} highlights={[{ words: text, hue: "warning" }]} />
      ))}
    </details>
  );
}
