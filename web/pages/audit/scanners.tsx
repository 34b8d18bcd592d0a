import type { VNode } from "preact";
import { differsByGroup, rankGroups } from "../../../src/evals/audit/summary/across-groups.js";
import { groupName } from "../../../src/evals/audit/summary/group-name.js";
import type { AuditSummary } from "../../../src/evals/audit/summary/summary.js";
import { counted, number } from "../../../src/render/figures.js";
import { addressOf, toCounted, toRecords } from "../../address.js";
import { HeatMap } from "../../parts/heat-map.js";
import { Bullets, Folded, Link, Note, Section } from "../../parts/layout.js";
import { RateTable, Unknown } from "../../parts/rates.js";
import { isServed } from "../../source.js";
import type { AuditProps } from "./audit.js";

/** With more groups, those with no flag are listed apart. */
const MOST_IN_FULL = 12;

/** The one that flags most comes first. */
export function scannersOf({ scanners }: AuditSummary): string[] {
  return Object.entries(scanners)
    .sort(([, a], [, b]) => b.k - a.k)
    .map(([name]) => name);
}

export function GroupsAgainstScanners({ run, summary }: AuditProps): VNode | null {
  const { groups, scanners } = summary;
  const names = scannersOf(summary).filter((name) => scanners[name]?.k);
  const isClean = ({ scanners: own, transcripts }: (typeof groups)[number]): boolean =>
    Object.values(own).every(({ k, n }) => k === 0 && n === transcripts);
  const clean = groups.length > MOST_IN_FULL ? groups.filter(isClean) : [];
  if (groups.length < 2 || names.length === 0) return null;
  return (
    <Section
      title="Models against scanners"
      note="The share of transcripts flagged, for each scanner that flagged any. A hatched number counts those that it could not scan."
    >
      <HeatMap
        of="Group"
        hue="accent"
        unknownWord="unscanned"
        columns={names}
        rows={groups
          .filter((group) => !clean.includes(group))
          .map((group) => {
            const among = { group: groupName(group) };
            return {
              name: among.group,
              cells: names.map((scanner) => {
                const rate = group.scanners[scanner];
                const count = group.transcripts - (rate?.n ?? 0);
                return (
                  rate && {
                    rate,
                    to: toCounted(run, among, { scanner }, rate.k),
                    unknown: { count, to: toRecords(run, { ...among, unscanned: scanner }, count) },
                  }
                );
              }),
            };
          })}
      />
      {clean.length > 0 && (
        <Folded title={`${counted(clean.length, "group")} with no flag`}>
          <Bullets
            items={clean.map((group) => `${groupName(group)}: ${counted(group.transcripts, "transcript")}`)}
          />
        </Folded>
      )}
    </Section>
  );
}

export function Scanners({ run, summary }: AuditProps): VNode {
  const { scanners, kinds, unscanned, groups } = summary;
  return (
    <Section
      title="Scanners"
      note="A flag is a scanner's reading, and may be wrong. Labels on a sample show how often."
    >
      <RateTable
        of="Scanner"
        measure="Flagged"
        more={["Unscanned", "Kinds", ...(isServed ? ["Check"] : [])]}
        alignment="rln"
        most={20}
        rows={scannersOf(summary).flatMap((scanner) => {
          const rate = scanners[scanner];
          if (!rate) return [];
          const left = unscanned[scanner]?.transcripts ?? 0;
          const sorts = Object.entries(kinds[scanner] ?? {}).map(([kind, count]) => (
            <Link key={kind} to={toRecords(run, { kind: `${scanner}: ${kind}` }, count)}>
              {number(count)} {kind}
            </Link>
          ));
          const label = (
            <a href={addressOf("label", { run, scanner })} aria-label={`Label a sample for ${scanner}`}>
              Label
            </a>
          );
          const [highest] = differsByGroup(rate)
            ? rankGroups(groups, (group) => group.scanners[scanner])
            : [];
          const among: Record<string, string> = highest ? { group: groupName(highest.group) } : {};
          const shown = highest?.rate ?? rate;
          return {
            name: highest ? (
              <>
                {scanner}
                <small>highest in {among.group}</small>
              </>
            ) : (
              scanner
            ),
            rate: shown,
            to: toCounted(run, among, { scanner }, shown.k),
            more: [
              <Unknown key="left" count={left} to={toRecords(run, { unscanned: scanner }, left)} />,
              <span key="kinds" class="several">
                {sorts}
              </span>,
              ...(isServed ? [label] : []),
            ],
          };
        })}
      />
      {Object.entries(unscanned).map(([name, { transcripts, reason }]) => (
        <Note key={name}>
          {name} left {counted(transcripts, "transcript")} unscanned, most often: {reason}
        </Note>
      ))}
    </Section>
  );
}
