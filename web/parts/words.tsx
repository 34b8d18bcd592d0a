import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { lastPart } from "../../src/evals/redteam/run-words.js";
import type { Span, Target, Text } from "../../src/render/document.js";
import { listSpans } from "../../src/render/layout.js";
import { type Lead, toRecord, toRecords, toRun } from "../address.js";
import { Badge, Link } from "./layout.js";

/** What a document can't know: the ids of the runs that it speaks of, and the parts that are written by hand. */
export const Surroundings = createContext<{
  run?: string;
  sources?: readonly (string | null)[];
  related?: readonly { id: string }[];
  parts?: Record<string, VNode>;
  /** For a page that is printed, no rows are folded away. */
  isWhole?: boolean;
}>({});

/** A target in a run that is not shown leads nowhere. */
export function useLeads(): (target?: Target) => Lead | undefined {
  const { run: own, sources, related } = useContext(Surroundings);
  return (target) => {
    if (!target) return undefined;
    const { source, child, record, message, filter, count } = target;
    const run =
      source !== undefined
        ? sources?.[source]
        : child !== undefined
          ? related?.find(({ id }) => lastPart(id) === child)?.id
          : own;
    if (!run) return undefined;
    if (record !== undefined) return toRecord(run, record, message);
    return filter ? toRecords(run, filter, count) : toRun(run);
  };
}

export function Words({ of }: { of: Text }): VNode {
  const lead = useLeads();
  const draw = ({ text, as, hue, to }: Span): VNode | string => {
    const words = to ? <Link to={lead(to)}>{text}</Link> : text;
    if (as === "badge")
      return (
        <Link to={lead(to)}>
          <Badge hue={hue}>{text}</Badge>
        </Link>
      );
    if (as === "quote") return <q>{words}</q>;
    if (as === "aside") return <small>{words}</small>;
    return as === "strong" ? <b>{words}</b> : words;
  };
  return <>{listSpans(of).map(draw)}</>;
}
