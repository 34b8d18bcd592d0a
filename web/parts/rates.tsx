import type { ComponentChildren, VNode } from "preact";
import type { Estimate } from "../../src/core/stats/estimate.js";
import { percent } from "../../src/core/stats/percent.js";
import type { Rate } from "../../src/core/stats/rate.js";
import { differenceCells, disagreementNote } from "../../src/render/difference-text.js";
import { number, rateCells, THESE_CASES, theseCasesText } from "../../src/render/figures.js";
import type { Lead } from "../address.js";
import type { Hue } from "../words.js";
import { Link, Note, type Parent } from "./layout.js";
import { Table } from "./table.js";

/** A comparison's `k` is a sum of scores, where there is partial credit. */
export function cellsOf(rate: Rate): [value: string, count: string, interval: string] {
  const [value, , interval] = rateCells(rate);
  return [value === "-" ? "–" : value, `${number(Math.round(rate.k * 10) / 10)}/${number(rate.n)}`, interval];
}

export function rateInWords(rate: Rate): string {
  const [value, count, interval] = cellsOf(rate);
  return rate.value === null ? "unknown (0/0)" : `${value} (${count}, ${interval})`;
}

export function estimateInWords({ value, low, high }: Estimate, show = percent): string {
  if (value === null) return "unknown";
  return low === null || high === null ? show(value) : `${show(value)} (${show(low)} to ${show(high)})`;
}

export const threePlaces = (value: number): string => value.toFixed(3);

export const shareWide = (share: number): string => `${Math.min(1, Math.max(0, share)) * 100}%`;

/** For a table's cell: the rate, with its count and interval beneath. */
export function RateText({ rate, to }: { rate: Rate; to?: Lead }): VNode {
  const [value, count, interval] = cellsOf(rate);
  return (
    <Link to={to} class="rate">
      <b>{value}</b> <span>{count}</span> <small>{interval}</small>
    </Link>
  );
}

export const Stats = ({ children }: Parent): VNode => <div class="stats">{children}</div>;

export function Stat({
  name,
  value,
  to,
  hue,
  children,
}: Parent & { name: string; value: string; to?: Lead; hue?: Hue }): VNode {
  return (
    <Link to={to} class={`stat ${hue ?? ""}`}>
      <span>{name}</span> <b>{value}</b> <small>{children}</small>
    </Link>
  );
}

export function RateStat({
  rate,
  children,
  ...rest
}: Parent & { name: string; rate: Rate; to?: Lead; hue?: Hue }): VNode {
  const [value, count, interval] = cellsOf(rate);
  const same = theseCasesText(rate);
  return (
    <Stat {...rest} value={value}>
      {count}
      {interval && ` · ${interval}`}
      {same && (
        <>
          <br />
          {same} on these cases
        </>
      )}
      {children && <div>{children}</div>}
    </Stat>
  );
}

/** A count of what is in no rate. It stands out unless it is 0. */
export function Unknown({ count, to }: { count: number; to?: Lead }): VNode {
  if (count === 0) return <span class="soft">0</span>;
  return (
    <Link to={to} class="badge unknown">
      {number(count)}
    </Link>
  );
}

interface IntervalProps {
  estimate: Estimate;
  hue?: Hue;
  /** The scale's ends. */
  from?: number;
  to?: number;
  /** A reference, such as chance or no difference. */
  mark?: number | null;
}

export function IntervalBar({
  estimate: { value, low, high },
  hue = "accent",
  from = 0,
  to = 1,
  mark,
}: IntervalProps): VNode | null {
  if (value === null) return null;
  const place = (share: number): number => (share - from) / (to - from);
  return (
    <span class={`interval ${hue}`} aria-hidden="true">
      {typeof mark === "number" && <u style={{ left: shareWide(place(mark)) }} />}
      <i style={{ left: shareWide(place(low ?? value)), right: shareWide(1 - place(high ?? value)) }} />
      <b style={{ left: shareWide(place(value)) }} />
    </span>
  );
}

export interface RateRow {
  name: ComponentChildren;
  rate: Rate;
  to?: Lead;
  hue?: Hue;
  mark?: number | null;
  more?: ComponentChildren[];
}

interface RateTableProps {
  of: string;
  measure: string;
  rows: readonly RateRow[];
  /** Further columns, and how they are aligned. */
  more?: string[];
  alignment?: string;
  hue?: Hue;
  most?: number;
}

export function RateTable({
  of,
  measure,
  rows,
  more = [],
  alignment = "r".repeat(more.length),
  hue,
  most,
}: RateTableProps): VNode {
  const hasSame = rows.some(({ rate }) => theseCasesText(rate));
  return (
    <Table
      class="rates"
      heading={[of, measure, "Count", "", "95% interval", ...(hasSame ? [THESE_CASES] : []), ...more]}
      alignment={`lrrbn${hasSame ? "n" : ""}${alignment}`}
      most={most}
      rows={rows.map((row) => {
        const [value, count, interval] = cellsOf(row.rate);
        return [
          row.name,
          <Link key="value" to={row.to} class="strong">
            {value}
          </Link>,
          count,
          <IntervalBar key="bar" estimate={row.rate} hue={row.hue ?? hue} mark={row.mark} />,
          interval,
          ...(hasSame ? [theseCasesText(row.rate)] : []),
          ...(row.more ?? []),
        ];
      })}
    />
  );
}

export interface DifferenceRow {
  name: ComponentChildren;
  difference: Estimate;
  p: number | null;
  more?: ComponentChildren[];
}

export function DifferenceTable({
  of,
  rows,
  more = [],
  pName = "p",
}: {
  of: string;
  rows: readonly DifferenceRow[];
  more?: string[];
  pName?: string;
}): VNode {
  const reach = Math.max(0.1, ...rows.flatMap(({ difference: { low, high } }) => [-(low ?? 0), high ?? 0]));
  const note = disagreementNote(rows);
  return (
    <>
      <Table
        class="rates"
        heading={[of, "Points", "", "95% interval", pName, ...more]}
        alignment={`lrbnr${"r".repeat(more.length)}`}
        rows={rows.map(({ name, difference, p, more: cells = [] }) => {
          const [value, interval, chance] = differenceCells(difference, difference.value === null ? null : p);
          const bar = <IntervalBar key="bar" estimate={difference} from={-reach} to={reach} mark={0} />;
          return [name, <b key="value">{value}</b>, bar, interval, chance, ...cells];
        })}
      />
      {note && <Note>{note}</Note>}
    </>
  );
}
