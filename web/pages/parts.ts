import type { VNode } from "preact";
import type { Block } from "../../src/render/document.js";
import type { Query, RunPage } from "../../src/viewer/api.js";

export type Kind = RunPage["summary"]["kind"];

export interface PartProps<Name extends Kind> extends RunPage {
  run: string;
  summary: Extract<RunPage["summary"], { kind: Name }>;
  query: Query;
  /** Which of several places with one name. */
  at?: number;
  /** Draws blocks of any run's document, with that run's links and parts. */
  RunBlocks(props: RunBlocksProps): VNode;
}

export interface RunBlocksProps {
  page: RunPage;
  query: Query;
  blocks: readonly Block[];
}

/** What a kind's page draws by hand, by the names of the places that its document leaves. */
export type Parts<Name extends Kind> = Record<string, (props: PartProps<Name>) => VNode | null>;
