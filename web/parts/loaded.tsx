import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import type { Asked } from "../use-answer.js";
import { Callout, type Parent } from "./layout.js";

/** A damaged record spoils its own part of a page, and no more. */
export function Guarded({ children }: Parent): VNode {
  const [error] = useErrorBoundary();
  if (!error) return <>{children}</>;
  return (
    <Callout tone="bad">
      This can't be shown. A record may be damaged, or Assayer has a bug: {String(error)}
    </Callout>
  );
}

interface LoadedProps<Answer> {
  asked: Asked<Answer>;
  children: (answer: Answer) => ComponentChildren;
}

export function Loaded<Answer>({ asked: { answer, error }, children }: LoadedProps<Answer>): VNode {
  if (error !== undefined) return <Callout tone="warning">{error}</Callout>;
  if (answer === undefined) return <Waiting />;
  return (
    <Guarded>
      <Drawn draw={() => children(answer)} />
    </Guarded>
  );
}

export const Waiting = (): VNode => (
  <p class="waiting soft" aria-busy="true">
    Reading…
  </p>
);

const Drawn = ({ draw }: { draw: () => ComponentChildren }): VNode => <>{draw()}</>;
