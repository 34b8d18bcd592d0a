import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { differenceCells } from "../../src/render/difference-text.js";
import type { Cell, Table as TableBlock } from "../../src/render/document.js";
import { THESE_CASES, theseCasesText } from "../../src/render/figures.js";
import {
  cellText,
  type FilledColumn,
  isDifference,
  isRate,
  isSubRow,
  isUnknown,
  readColumns,
  tableNote,
} from "../../src/render/layout.js";
import { Link, Note } from "./layout.js";
import { formatCells, IntervalBar, RateText, Unknown } from "./rates.js";
import { Table } from "./table.js";
import { Surroundings, useLeads, Words } from "./words.js";

/** The columns that one of a document's becomes, with a letter of alignment for each. */
interface Spread {
  heading: string[];
  alignment: string;
  cells: ComponentChildren[][];
}

/** The first column of rates or differences is drawn with its intervals' bars. */
export function BlockTable({ of }: { of: TableBlock }): VNode {
  const lead = useLeads();
  const { isWhole } = useContext(Surroundings);
  const plain = (cell: Cell): VNode => {
    if (isRate(cell)) return <RateText rate={cell.rate} to={lead(cell.to)} />;
    if (isUnknown(cell)) return <Unknown count={cell.unknown} to={lead(cell.to)} />;
    const words = <Words of={cellText(cell)} />;
    return isSubRow(cell) ? <div class="sub-row">{words}</div> : words;
  };
  const rates = ({ name, cells }: FilledColumn): Spread => {
    const hasSame = cells.some((cell) => isRate(cell) && theseCasesText(cell.rate));
    return {
      heading: [name, "Count", "", "95% interval", THESE_CASES],
      alignment: hasSame ? "rrbnn" : "rrbn",
      cells: cells.map((cell) => {
        if (!isRate(cell)) return [plain(cell)];
        const [value, count, interval] = formatCells(cell.rate);
        return [
          <Link key="value" to={lead(cell.to)} class="strong">
            {value}
          </Link>,
          count,
          <IntervalBar key="bar" estimate={cell.rate} hue={cell.hue} mark={cell.mark} />,
          interval,
          theseCasesText(cell.rate),
        ];
      }),
    };
  };
  const differences = ({ name, cells, p = "p" }: FilledColumn): Spread => {
    const ends = cells
      .filter(isDifference)
      .flatMap(({ difference: { low, high } }) => [-(low ?? 0), high ?? 0]);
    const reach = Math.max(0.1, ...ends);
    return {
      heading: [name, "", "95% interval", p.replaceAll(" ", "\u00a0")],
      alignment: "rbnr",
      cells: cells.map((cell) => {
        if (!isDifference(cell)) return [plain(cell)];
        const [value, interval, chance] = differenceCells(cell);
        const bar = <IntervalBar key="bar" estimate={cell.difference} from={-reach} to={reach} mark={0} />;
        return [<b key="value">{value}</b>, bar, interval, chance];
      }),
    };
  };
  const columns = readColumns(of);
  const drawn = columns.find(
    ({ holds, compact }) => holds === "differences" || (holds === "rates" && !compact),
  );
  const spread = columns.map((column): Spread => {
    const { name, holds, cells } = column;
    if (holds === "differences") return differences(column);
    if (column === drawn) return rates(column);
    return {
      heading: [name],
      alignment: holds === "text" ? "l" : "r",
      cells: cells.map((cell) => [plain(cell)]),
    };
  });
  const note = tableNote(of);
  return (
    <>
      <Table
        class={drawn && "rates"}
        heading={spread.flatMap(({ heading, alignment }) => heading.slice(0, alignment.length))}
        alignment={spread.map(({ alignment }) => alignment).join("")}
        most={isWhole ? of.rows.length : of.fold}
        rows={of.rows.map((_, row) =>
          spread.flatMap(({ alignment, cells }) => Array.from(alignment, (_, at) => cells[row]?.[at])),
        )}
      />
      {note && <Note>{note}</Note>}
    </>
  );
}
