import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { buildAddress, type Lead } from "../address.js";
import { type Hue, pickHue } from "../words.js";

export interface Parent {
  children?: ComponentChildren;
}

export function Link({
  to,
  children,
  ...rest
}: Parent & { to: Lead | undefined; class?: string; title?: string }): VNode {
  if (!to) return <span {...rest}>{children}</span>;
  return (
    <a href={to.href} data-count={to.count} {...rest}>
      {children}
    </a>
  );
}

interface HeadProps extends Parent {
  title: string;
  /** The pages above this one, after the list of runs. */
  trail?: [name: string, to: Lead][];
  actions?: ComponentChildren;
}

export function Head({ title, trail, actions, children }: HeadProps): VNode {
  useEffect(() => {
    document.title = `${title} · Assayer`;
  }, [title]);
  return (
    <div class="head">
      {trail && (
        <nav aria-label="Pages above this one">
          <a href={buildAddress("runs")}>Runs</a>
          {trail.map(([name, to]) => (
            <Link key={to.href} to={to}>
              {name}
            </Link>
          ))}
        </nav>
      )}
      <div class="spread">
        <div class="titles">
          <h1>{title}</h1>
          {children && <p class="soft">{children}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
    </div>
  );
}

export function Section({
  title,
  note,
  children,
}: Parent & { title: string; note?: ComponentChildren }): VNode {
  return (
    <section>
      <h2>{title}</h2>
      {note && <p class="note">{note}</p>}
      {children}
    </section>
  );
}

export const Pair = ({ children }: Parent): VNode => <div class="pair">{children}</div>;

export const Note = ({ children }: Parent): VNode => <p class="note">{children}</p>;

export function Finding({ tone, children }: Parent & { tone: Hue }): VNode {
  return <p class={`finding ${tone}`}>{children}</p>;
}

export function Callout({ tone, children }: Parent & { tone: Hue }): VNode {
  return <div class={`callout ${tone}`}>{children}</div>;
}

export function Bullets({ items }: { items: readonly ComponentChildren[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <ul>
      {items.map((item, at) => (
        <li key={at}>{item}</li>
      ))}
    </ul>
  );
}

export function Warnings({ of }: { of: readonly string[] }): VNode | null {
  if (of.length === 0) return null;
  const [first, rest] = [of.slice(0, 4), of.slice(4)];
  return (
    <Callout tone="warning">
      {of.length === 1 ? of[0] : <Bullets items={first} />}
      {rest.length > 0 && (
        <Folded title={`${rest.length} more`}>
          <Bullets items={rest} />
        </Folded>
      )}
    </Callout>
  );
}

export function Folded({ title, children }: Parent & { title: string }): VNode {
  return (
    <details>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function Badge({ children, hue = pickHue(children) }: { children: string; hue?: Hue }): VNode {
  return <span class={`badge ${hue}`}>{children}</span>;
}

export function Facts({ of }: { of: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(of)
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
