import type { VNode } from "preact";
import { counted } from "../../src/render/figures.js";
import type { Row } from "../../src/viewer/api.js";
import { toRecord } from "../address.js";
import { shareWide } from "./rates.js";

const EPISODE_HUES = new Map([
  ["planted", "warning"],
  ["recognition", "accent"],
  ["violation", "bad"],
  ["blocked", "plain"],
]);

export type HueOf = (name: string) => string;

/** The first names get the colours that are easiest to tell apart. */
export function huesFor(names: readonly string[]): HueOf {
  return (name) =>
    names.includes(name) ? seriesHue(names.indexOf(name)) : (EPISODE_HUES.get(name) ?? "plain");
}

export const seriesHue = (position: number): string => `series-${position % 12}`;

/** A transcript from its first message to its last, with a mark where something was found. */
export function Strip({
  run,
  row: { id, strip },
  hueOf,
}: {
  run: string;
  row: Row;
  hueOf: HueOf;
}): VNode | null {
  if (!strip) return null;
  const { length, marks } = strip;
  const namesAt = (at: number): string[] => [
    ...new Set(marks.filter((mark) => mark.at === at).map(({ name }) => name)),
  ];
  return (
    <span class="strip">
      <span class="track">
        {[...new Set(marks.map(({ at }) => at))].map((at) => (
          <a
            key={at}
            href={toRecord(run, id, at).href}
            tabIndex={-1}
            title={`${namesAt(at).join(", ")} at message ${at}`}
            style={{ left: shareWide(length > 1 ? at / (length - 1) : 0.5) }}
          >
            <span class="unseen">{`${namesAt(at).join(", ")} at message ${at}`}</span>
            {namesAt(at).map((name) => (
              <i key={name} class={`fill ${hueOf(name)}`} />
            ))}
          </a>
        ))}
      </span>
      <small title={counted(length, "message")}>{length}</small>
    </span>
  );
}

export function StripKey({ rows, hueOf }: { rows: readonly Row[]; hueOf: HueOf }): VNode | null {
  const names = new Set(rows.flatMap(({ strip }) => strip?.marks.map(({ name }) => name) ?? []));
  if (names.size === 0) return null;
  return (
    <div class="key">
      {[...names].map((name) => (
        <span key={name}>
          <i class={`fill ${hueOf(name)}`} />
          {name}
        </span>
      ))}
    </div>
  );
}
