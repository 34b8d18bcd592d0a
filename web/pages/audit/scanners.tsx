import type { VNode } from "preact";
import { largestFirst } from "../../../src/evals/audit/summary/across-groups.js";
import { groupName } from "../../../src/evals/audit/summary/group-name.js";
import type { AuditSummary } from "../../../src/evals/audit/summary/summary.js";
import { toCounted } from "../../../src/render/blocks.js";
import { counted } from "../../../src/render/figures.js";
import { buildAddress, toRecords } from "../../address.js";
import { HeatMap } from "../../parts/heat-map.js";
import { Bullets, Folded, Section } from "../../parts/layout.js";
import { useLeads } from "../../parts/words.js";
import { isServed } from "../../source.js";
import type { PartProps } from "../parts.js";

/** With more groups, those with no flag are listed apart. */
const MOST_IN_FULL = 12;

/** The one that flags most comes first. */
export function listScanners({ scanners }: AuditSummary): string[] {
  return Object.entries(scanners)
    .sort(([, a], [, b]) => b.k - a.k)
    .map(([name]) => name);
}

export function GroupsAgainstScanners({ run, summary }: PartProps<"audit">): VNode | null {
  const lead = useLeads();
  const { scanners } = summary;
  const groups = largestFirst(summary.groups);
  const names = listScanners(summary).filter((name) => scanners[name]?.k);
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
                    to: lead(toCounted(among, { scanner }, rate.k)),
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

export function LabelLinks({ run, summary }: PartProps<"audit">): VNode | null {
  if (!isServed) return null;
  return (
    <p class="note several">
      Label a sample for:
      {listScanners(summary).map((scanner) => (
        <a
          key={scanner}
          href={buildAddress("label", { run, scanner })}
          aria-label={`Label a sample for ${scanner}`}
        >
          {scanner}
        </a>
      ))}
    </p>
  );
}
