import type { VNode } from "preact";
import { number } from "../../src/render/figures.js";
import type { Lead } from "../address.js";
import { Link } from "./layout.js";
import { shareWide } from "./rates.js";

export interface Part {
  name: string;
  count: number;
  /** A class that sets its colour. */
  hue: string;
  to?: Lead;
}

/** A whole and its parts. The key names every part, even an empty one. */
export function StackBar({ parts }: { parts: readonly Part[] }): VNode {
  return (
    <div class="stack">
      <div class="stack-bar">
        {parts
          .filter(({ count }) => count > 0)
          .map(({ name, count, hue, to }) => (
            <a
              key={name}
              href={to?.href}
              class={`fill ${hue}`}
              style={{ flexGrow: count }}
              title={`${number(count)} ${name}`}
              tabIndex={-1}
            >
              <span class="unseen">{`${number(count)} ${name}`}</span>
            </a>
          ))}
      </div>
      <div class="key">
        {parts.map(({ name, count, hue, to }) => (
          <Link key={name} to={count > 0 ? to : undefined}>
            <i class={`fill ${hue}`} />
            <b>{number(count)}</b> {name}
          </Link>
        ))}
      </div>
    </div>
  );
}

/** Steps that each keep part of the first. */
export function Funnel({ steps }: { steps: readonly Part[] }): VNode {
  const whole = Math.max(1, ...steps.map(({ count }) => count));
  return (
    <div class="funnel">
      {steps.map(({ name, count, hue, to }) => (
        <Link key={name} to={count > 0 ? to : undefined}>
          <span>{name}</span>
          <span class="track">
            {count > 0 && <i class={`fill ${hue}`} style={{ width: shareWide(count / whole) }} />}
          </span>
          <b>{number(count)}</b>
        </Link>
      ))}
    </div>
  );
}
