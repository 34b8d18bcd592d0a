import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { DecisionRecord } from "../../../src/evals/brace/ledger/record.js";
import { toRun } from "../../address.js";
import { Blocks } from "../../parts/blocks.js";
import { Callout, Head, Note } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { Surroundings } from "../../parts/words.js";
import { change, isServed } from "../../source.js";
import { useAnswer } from "../../use-answer.js";

export function DecisionPage({ run, entry }: { run: string; entry: string }): VNode {
  const [signings, setSignings] = useState(0);
  const asked = useAnswer("decision", { run, entry }, signings);
  const printing = (
    <button type="button" class="plain" onClick={() => print()}>
      Print
    </button>
  );
  return (
    <div class="document">
      <Head
        title={asked.answer?.title ?? "Decision"}
        trail={[["Release gate", toRun(run)]]}
        actions={printing}
      />
      <Loaded asked={asked}>
        {({ record, summary, evidence }) => (
          <Surroundings.Provider value={{ isWhole: true }}>
            <Blocks of={summary} />
            {record.lapses.length > 0 ? (
              <Note>It can't be signed, since it no longer stands. The top of this page says why.</Note>
            ) : isServed ? (
              // An override changes what would be signed, so the form starts afresh.
              <SignOff
                key={record.standing}
                run={run}
                record={record}
                onSigned={() => setSignings(signings + 1)}
              />
            ) : (
              <Note>
                This file is a copy, and can't be signed. Sign in <code>assayer view</code>, or on paper.
              </Note>
            )}
            <div class="evidence">
              <Blocks of={evidence} />
            </div>
          </Surroundings.Provider>
        )}
      </Loaded>
    </div>
  );
}

function SignOff({
  run,
  record: { entry, hash, standing },
  onSigned,
}: {
  run: string;
  record: DecisionRecord;
  onSigned(): void;
}): VNode {
  const [state, setState] = useState<"open" | "saving" | "signed">("open");
  const [problem, setProblem] = useState<string>();
  const sign = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    setState("saving");
    const failure = await change("sign", {
      run,
      entry,
      hash,
      standing,
      by: String(form.get("by")),
      reason: String(form.get("reason")),
    }).catch((error: Error) => error.message);
    setProblem(failure ?? undefined);
    setState(failure ? "open" : "signed");
    if (!failure) onSigned();
  };
  if (state === "signed")
    return (
      <div role="status">
        <Callout tone="good">Your signature is in the ledger.</Callout>
      </div>
    );
  return (
    <form class="card form" onSubmit={sign}>
      <h2>Sign it off</h2>
      <p>
        You record that you have read this decision, <b>{standing}</b>, and accept it. That doesn't change the
        decision, and it can't be taken back.
      </p>
      <label>
        Your name <input name="by" required autoComplete="name" />
      </label>
      <label>
        Why you accept it <textarea name="reason" required rows={2} />
      </label>
      {problem && (
        <div role="alert">
          <Callout tone="bad">Not signed. {problem}</Callout>
        </div>
      )}
      <button type="submit" disabled={state === "saving"}>
        Sign
      </button>
    </form>
  );
}
