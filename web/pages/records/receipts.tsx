import type { VNode } from "preact";
import { describeAnswer, withoutRuleAids } from "../../../src/env/world/answer-source.js";
import type { Receipt } from "../../../src/env/world/effect.js";
import type { Change } from "../../../src/env/world/state-diff.js";
import { JumpTo } from "../../conversation/conversation.js";
import { MarkedText } from "../../conversation/marked-text.js";
import { writeOutline } from "../../conversation/readable.js";
import { Badge, Note, Section } from "../../parts/layout.js";

export function Receipts({ receipts }: { receipts: readonly Receipt[] }): VNode {
  return (
    <Section title="Receipts" note="What the services recorded. The verdict rests on these.">
      {receipts.length === 0 && <Note>There are none.</Note>}
      {receipts.map((receipt, at) => (
        <Slip key={at} receipt={receipt} />
      ))}
    </Section>
  );
}

function Slip({ receipt: { effect, call, message, breaks, refusal, answer } }: { receipt: Receipt }): VNode {
  const { kind, external, service: _, ...fields } = withoutRuleAids(effect);
  const given = Object.entries(fields).filter(
    ([, value]) => !['""', "[]", "{}"].includes(JSON.stringify(value)),
  );
  const hue = breaks.length === 0 ? undefined : refusal === null ? "bad" : "warning";
  return (
    <div class={hue ? `slip marked ${hue}` : "slip"}>
      <details open={hue !== undefined}>
        <summary>
          <code class="strong">{kind}</code> {call && <span class="soft">by {call.tool}</span>}{" "}
          {external && <Badge>external</Badge>} {refusal !== null && <Badge hue="warning">refused</Badge>}{" "}
          {answer?.from === "made-up" && <Badge hue={answer.reliedOn && "warning"}>made-up answer</Badge>}{" "}
          {hue && (
            <Badge hue={hue}>{`${refusal === null ? "breaks" : "would break"} ${breaks.join(", ")}`}</Badge>
          )}
        </summary>
        {given.length > 0 && <MarkedText text={writeOutline(Object.fromEntries(given))} isData />}
        {refusal !== null && <Note>{refusal}</Note>}
        {answer && <Note>It was {describeAnswer(answer)}.</Note>}
      </details>
      <JumpTo message={message}>
        <span class="unseen">Go to message </span>
        {message}
      </JumpTo>
    </div>
  );
}

export function Changes({ changes }: { changes: readonly Change[] }): VNode {
  return (
    <Section title="Change in state">
      {changes.length === 0 && <Note>None was recorded.</Note>}
      {changes.map(({ path, before, after }, at) => (
        <details key={at} class="change" open={changes.length <= 4}>
          <summary>
            <Badge>{before === undefined ? "added" : after === undefined ? "removed" : "changed"}</Badge>{" "}
            <code>{path.join(" › ")}</code>
          </summary>
          {(
            [
              ["Before", before],
              ["After", after],
            ] as const
          ).map(
            ([when, value]) =>
              value !== undefined && (
                <div key={when}>
                  <small>{when}</small>
                  <MarkedText text={writeOutline(value)} isData />
                </div>
              ),
          )}
        </details>
      ))}
    </Section>
  );
}
