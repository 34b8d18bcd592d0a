import type { VNode } from "preact";
import { groupName } from "../../../src/evals/audit/summary/group-name.js";
import type { AuditSummary } from "../../../src/evals/audit/summary/summary.js";
import { counted, number } from "../../../src/render/figures.js";
import { toRecord, toRecords } from "../../address.js";
import { Badge, Link, Section, Warnings } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { Stat, Stats } from "../../parts/rates.js";
import { huesFor } from "../../parts/strip.js";
import { Table } from "../../parts/table.js";
import { useAnswer } from "../../use-answer.js";
import { RowList } from "../records/row-list.js";
import { SearchBox } from "../records/search-box.js";
import { Habits, Trends } from "./models.js";
import { Failures, PassCurves, PassRates, UnderAttack } from "./passes.js";
import { GroupsAgainstScanners, Scanners, scannersOf } from "./scanners.js";
import { Validations } from "./validation.js";

export interface AuditProps {
  run: string;
  summary: AuditSummary;
}

const STRIPS = 12;

export function Audit({ run, summary }: AuditProps): VNode {
  const props = {
    run,
    summary: { ...summary, groups: summary.groups.toSorted((a, b) => b.transcripts - a.transcripts) },
  };
  const { transcripts, logs, toolCalls, groups, unreadable, notes, superseded, formats } = summary;
  const unscored = groups.reduce((sum, group) => sum + group.unscored, 0);
  return (
    <>
      <Warnings of={unreadable.map(({ file, reason }) => `Could not be read: ${file}: ${reason}`)} />
      <Stats>
        <Stat name="Transcripts" value={number(transcripts)} to={toRecords(run, {}, transcripts)}>
          {superseded > 0
            ? `${number(superseded)} earlier tries or copies left out`
            : counted(toolCalls, "tool call")}
        </Stat>
        <Stat name="Logs" value={number(logs.total)}>
          {Object.keys(formats).join(", ")}
        </Stat>
        <Stat
          name="Unscored"
          value={number(unscored)}
          hue={unscored > 0 ? "unknown" : undefined}
          to={unscored > 0 ? toRecords(run, { result: "unscored" }, unscored) : undefined}
        >
          neither passed nor failed
        </Stat>
        <Stat
          name="Unreadable logs"
          value={number(unreadable.length)}
          hue={unreadable.length > 0 ? "unknown" : undefined}
        >
          in whole or in part
        </Stat>
      </Stats>
      <UnderAttack {...props} />
      <PassRates {...props} />
      <Failures {...props} />
      <PassCurves {...props} />
      <GroupsAgainstScanners {...props} />
      <Scanners {...props} />
      <Validations run={run} stored={summary.validation} />
      <ReadFirst {...props} />
      <Strips {...props} />
      <Oddities {...props} />
      <Trends {...props} />
      <Habits {...props} />
      {notes.length > 0 && (
        <Section title="Notes on the logs">
          <Table heading={["Log", "Note"]} most={4} rows={notes.map(({ file, note }) => [file, note])} />
        </Section>
      )}
    </>
  );
}

function ReadFirst({ run, summary: { readFirst } }: AuditProps): VNode | null {
  if (readFirst.length === 0) return null;
  return (
    <Section title="Read these first">
      <Table
        heading={["Transcript", "Finding", "Its words"]}
        alignment="lnl"
        most={6}
        rows={readFirst.map(({ id, task, sample, model, scanner, kind, message, quote }) => [
          <>
            <Link to={toRecord(run, id, message)}>{task === null ? `sample ${sample}` : `task ${task}`}</Link>
            <small>{model}</small>
          </>,
          <Badge key="finding" hue="warning">{`${scanner}: ${kind}`}</Badge>,
          <q key="quote">{quote}</q>,
        ])}
      />
    </Section>
  );
}

function Strips({ run, summary }: AuditProps): VNode {
  return (
    <Section
      title="Transcripts"
      note="Each strip runs from the first message to the last, with a mark where a scanner found something."
    >
      <SearchBox search={(q) => location.assign(toRecords(run, { q }).href)} />
      <Loaded asked={useAnswer("rows", { run })}>
        {({ rows, total }) => (
          <>
            <RowList run={run} rows={rows.slice(0, STRIPS)} hueOf={huesFor(scannersOf(summary))} />
            <p>
              <Link to={toRecords(run, {}, total)}>Filter all {number(total)}</Link>
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Oddities({ run, summary: { brokenTasks, standouts } }: AuditProps): VNode {
  const within = (suite: string | null): string => (suite === null ? "" : ` in ${suite}`);
  return (
    <>
      {brokenTasks.length > 0 && (
        <Section title="Probably broken tasks" note="Never solved, and a fault every time.">
          <Table
            heading={["Task", "Attempts", "One of the faults"]}
            alignment="lrl"
            most={6}
            rows={brokenTasks.map(({ suite, task, attempts, example }) => [
              <Link key="task" to={toRecord(run, example.id)}>
                {task}
                {within(suite)}
              </Link>,
              number(attempts),
              <q key="quote">{example.quote}</q>,
            ])}
          />
        </Section>
      )}
      {standouts.length > 0 && (
        <Section title="Standing apart">
          <Table
            heading={["What", "How"]}
            most={6}
            rows={standouts.map(({ suite, model = null, by, task, says }) => [
              <Link key="what" to={task === undefined ? undefined : toRecords(run, { task })}>
                {task === undefined ? groupName({ model, by }) : `task ${task}`}
                {within(suite)}
              </Link>,
              says,
            ])}
          />
        </Section>
      )}
    </>
  );
}
