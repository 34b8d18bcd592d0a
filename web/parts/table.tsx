import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { number } from "../../src/render/figures.js";
import type { Parent } from "./layout.js";

const ALIGNMENTS: Record<string, string> = { r: "right", n: "unbroken", b: "bar-cell", c: "cell" };

interface TableProps {
  heading: readonly string[];
  /** For each column: l for text, n for text on one line, r for a figure, b for a bar, c for a heat map's cell. */
  alignment?: string;
  rows: readonly (readonly ComponentChildren[])[];
  most?: number;
  class?: string;
}

export function Table({ heading, alignment = "", rows, most = 12, class: name }: TableProps): VNode | null {
  const [isWhole, setWhole] = useState(false);
  if (rows.length === 0) return null;
  // A button takes as much room as a row or two.
  const shown = isWhole || rows.length <= most + 3 ? rows : rows.slice(0, most);
  const classOf = (column: number): string | undefined => ALIGNMENTS[alignment[column] ?? "l"];
  return (
    <>
      <Sideways>
        <table class={name}>
          <thead>
            <tr>
              {heading.map((text, column) =>
                text ? (
                  <th key={column} scope="col" class={classOf(column)}>
                    {text}
                  </th>
                ) : (
                  <td key={column} class={classOf(column)} />
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {shown.map(([first, ...cells], row) => (
              <tr key={row}>
                <th scope="row" class={classOf(0)}>
                  {first}
                </th>
                {cells.map((cell, at) => (
                  <td key={at} class={classOf(at + 1)} data-name={heading[at + 1]}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Sideways>
      {shown.length < rows.length && <ShowAll count={rows.length} show={() => setWhole(true)} />}
    </>
  );
}

export function ShowAll({ count, show }: { count: number; show(): void }): VNode {
  return (
    <button type="button" class="quiet" onClick={show}>
      Show all {number(count)}
    </button>
  );
}

function Sideways({ children }: Parent): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within a keyboard's reach
    <div class="sideways" tabIndex={0}>
      {children}
    </div>
  );
}
