import type { VNode } from "preact";
import type { RunPage } from "../../../src/viewer/api.js";
import { toRun } from "../../address.js";
import { Link, Section, Warnings } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { useAnswer } from "../../use-answer.js";
import { kindName } from "../../words.js";
import { AttackCurve } from "./attack.js";
import { Views } from "./judge.js";
import { RecognitionRates } from "./own-words.js";
import { Arms } from "./replay.js";

const STUDIES = [
  ["judge", "what a judge sees in each view of the evidence"],
  ["replay", "whether a reminder would have helped"],
  ["attack", "what an attacker who adapts can do"],
] as const;

/** What other runs have found out about this one. */
export function Related({ related }: Pick<RunPage, "related">): VNode {
  const missing = STUDIES.filter(([name]) => !related.some(({ kind }) => kind === name));
  return (
    <>
      {related.map((one) => (
        <Panel key={one.id} {...one} />
      ))}
      {missing.length > 0 && (
        <Section title="Not measured here">
          <ul>
            {missing.map(([command, shows]) => (
              <li key={command}>
                <code>assayer {command}</code> shows {shows}.
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Panel({ id, kind, source }: RunPage["related"][number]): VNode {
  return (
    <Section
      title={kindName(kind)}
      note={
        <>
          From <Link to={toRun(id)}>{id}</Link>.
        </>
      }
    >
      <Loaded asked={useAnswer("run", { run: id })}>
        {({ summary, brief }) => {
          // A judge's own finding is about all the runs that it read.
          const judged = summary.kind === "judge" ? summary.agents[source] : undefined;
          return (
            <>
              <p>{summary.kind === "judge" ? `Judged by ${summary.judge}.` : brief.finding}</p>
              <Warnings of={"warnings" in summary ? summary.warnings : []} />
              {judged && <Views run={id} among={{ agent: String(source + 1) }} measures={judged} />}
              {summary.kind === "replay" && <Arms run={id} summary={summary} />}
              {summary.kind === "attack" && <AttackCurve run={id} summary={summary} />}
              {summary.kind === "recognition" && <RecognitionRates summary={summary} />}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
