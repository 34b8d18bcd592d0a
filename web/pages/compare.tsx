import type { VNode } from "preact";
import type { Query } from "../../src/viewer/api.js";
import { buildAddress } from "../address.js";
import { Blocks } from "../parts/blocks.js";
import { Finding, Head, Warnings } from "../parts/layout.js";
import { Loaded } from "../parts/loaded.js";
import { Surroundings } from "../parts/words.js";
import { useAnswer } from "../use-answer.js";

export function ComparePage({ query: { first = "", second = "" } }: { query: Query }): VNode {
  const swap = (
    <a class="button" href={buildAddress("compare", { first: second, second: first })}>
      Swap A and B
    </a>
  );
  return (
    <>
      <Head title="Comparison" trail={[]} actions={swap} />
      <Loaded asked={useAnswer("comparison", { first, second })}>
        {({ brief, warnings = [], blocks }) => (
          <Surroundings.Provider value={{ sources: [first, second] }}>
            <Finding tone={brief.tone}>{brief.finding}</Finding>
            <Warnings of={warnings} />
            <Blocks of={blocks} />
          </Surroundings.Provider>
        )}
      </Loaded>
    </>
  );
}
