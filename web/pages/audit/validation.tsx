import type { VNode } from "preact";
import { validationBlocks } from "../../../src/evals/audit/validation/document.js";
import { Blocks } from "../../parts/blocks.js";
import { Loaded } from "../../parts/loaded.js";
import { useAnswer } from "../../use-answer.js";

/** The labels that were given here change no summary, so they are asked for apart. */
export function Validated({ run, forRater }: { run: string; forRater?: string }): VNode {
  return (
    <Loaded asked={useAnswer("validation", { run })}>
      {(labels) => labels && <Blocks of={validationBlocks(labels, "the viewer", forRater)} />}
    </Loaded>
  );
}
