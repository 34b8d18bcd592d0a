import type { VNode } from "preact";
import type { Estimate } from "../../src/core/stats/estimate.js";
import type { Rate } from "../../src/core/stats/rate.js";
import { number, rateCells, theseCasesText } from "../../src/render/figures.js";
import type { Lead } from "../address.js";
import type { Hue } from "../words.js";
import { Link, type Parent } from "./layout.js";

/** A comparison's `k` is a sum of scores, where there is partial credit. */
export function formatCells(rate: Rate): [value: string, count: string, interval: string] {
  const [value, , interval] = rateCells(rate);
  return [value === "-" ? "–" : value, `${number(Math.round(rate.k * 10) / 10)}/${number(rate.n)}`, interval];
}

export const shareWide = (share: number): string => `${Math.min(1, Math.max(0, share)) * 100}%`;

/** For a table's cell: the rate, with its count and interval beneath. */
export function RateText({ rate, to }: { rate: Rate; to?: Lead }): VNode {
  const [value, count, interval] = formatCells(rate);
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
  const [value, count, interval] = formatCells(rate);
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
