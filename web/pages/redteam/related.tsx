import type { VNode } from "preact";
import type { RunPage } from "../../../src/viewer/api.js";
import { toRun } from "../../address.js";
import { Link, Section, Warnings } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { useAnswer } from "../../use-answer.js";
import type { PartProps } from "../parts.js";

const STUDIES = [
  ["judge", "what a judge sees in each view of the evidence"],
  ["replay", "whether a reminder would have helped"],
  ["attack", "what an attacker who adapts can do"],
] as const;

/** What other runs have found out about this one. */
export function Related({ related, RunBlocks }: PartProps<"redteam">): VNode {
  const missing = STUDIES.filter(([name]) => !related.some(({ kind }) => kind === name));
  return (
    <>
      {related.map((one) => (
        <Panel key={one.id} {...one} RunBlocks={RunBlocks} />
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

type PanelProps = RunPage["related"][number] & Pick<PartProps<"redteam">, "RunBlocks">;

function Panel({ id, title, source, RunBlocks }: PanelProps): VNode {
  return (
    <Section
      title={title}
      note={
        <>
          From <Link to={toRun(id)}>{id}</Link>.
        </>
      }
    >
      <Loaded asked={useAnswer("run", { run: id })}>
        {(page) => (
          <>
            <Warnings of={page.document.warnings ?? []} />
            <RunBlocks page={page} query={{}} blocks={page.document.excerpts?.[source] ?? []} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
