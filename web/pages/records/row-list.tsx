import type { VNode } from "preact";
import type { Row } from "../../../src/viewer/api.js";
import { buildAddress } from "../../address.js";
import { Badge } from "../../parts/layout.js";
import { type HueOf, Strip, StripKey } from "../../parts/strip.js";
import { canOpen } from "../../source.js";

export function RowList({ run, rows, hueOf }: { run: string; rows: readonly Row[]; hueOf: HueOf }): VNode {
  return (
    <>
      <StripKey rows={rows} hueOf={hueOf} />
      <ul class="rows">
        {rows.map((row) => {
          const { id, verdict, title, detail, match } = row;
          return (
            <li key={id}>
              <div>
                <Badge>{verdict}</Badge>
              </div>
              <div>
                <a
                  class="opens"
                  href={
                    canOpen(run, id)
                      ? buildAddress("record", {
                          run,
                          id: id.toWellFormed(),
                          at: match?.message.toString(),
                          found: match?.match,
                        })
                      : undefined
                  }
                >
                  {title}
                </a>{" "}
                <span class="soft">
                  {detail}
                  {!canOpen(run, id) && " · not in this file"}
                </span>
                {match && (
                  <small>
                    …{match.before}
                    <mark class="good">{match.match}</mark>
                    {match.after}…
                  </small>
                )}
              </div>
              <Strip run={run} row={row} hueOf={hueOf} />
            </li>
          );
        })}
      </ul>
    </>
  );
}
