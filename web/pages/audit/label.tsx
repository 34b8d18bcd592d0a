import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Labelling, Query } from "../../../src/viewer/api.js";
import { buildAddress, toRun } from "../../address.js";
import { Conversation, Ending } from "../../conversation/conversation.js";
import { recall, remember } from "../../memory.js";
import { Callout, Head, Note } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { change, isServed } from "../../source.js";
import { useAnswer } from "../../use-answer.js";
import { Validated } from "./validation.js";

interface Sample {
  run: string;
  scanner: string;
  size: string;
  seed: string;
  rater: string;
}

export function LabelPage({
  run,
  query: { scanner = "", size = "100", seed = "0", rater },
}: {
  run: string;
  query: Query;
}): VNode {
  const sample = { run, scanner, size, seed, rater: rater ?? recall("rater") ?? "" };
  return (
    <>
      <Head title={`Label for ${scanner}`} trail={[[run, toRun(run)]]} />
      {!isServed ? (
        <Callout tone="plain">
          Labels are saved in the run's folder, so labelling needs <code>assayer view</code>.
        </Callout>
      ) : rater ? (
        <Drawn key={JSON.stringify(sample)} sample={sample} />
      ) : (
        <Choice sample={sample} />
      )}
    </>
  );
}

function Choice({ sample }: { sample: Sample }): VNode {
  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    const given = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Query;
    remember("rater", given.rater ?? "");
    location.assign(buildAddress("label", { ...sample, ...given }));
  };
  return (
    <form class="card form" onSubmit={start}>
      <p>
        You will see flagged and unflagged transcripts, shuffled, with no sign of which is which. Raters who
        give the same size and seed get the same ones.
      </p>
      <label>
        Your name <input name="rater" required pattern=".*\S.*" maxLength={200} defaultValue={sample.rater} />
      </label>
      <label>
        Transcripts <input name="size" type="number" required min={2} defaultValue={sample.size} />
      </label>
      <label>
        Seed <input name="seed" type="number" required defaultValue={sample.seed} />
      </label>
      <button type="submit">Start</button>
    </form>
  );
}

function Drawn({ sample }: { sample: Sample }): VNode {
  return (
    <Loaded asked={useAnswer("labelling", { ...sample })}>
      {(labelling) => <Labeller sample={sample} labelling={labelling} />}
    </Loaded>
  );
}

function Labeller({
  sample,
  labelling: { question, items },
}: {
  sample: Sample;
  labelling: Labelling;
}): VNode {
  const { run, scanner, size, seed, rater } = sample;
  const [answers, setAnswers] = useState(() => items.map(({ answer }) => answer));
  const [at, setAt] = useState(() => (answers.includes(null) ? answers.indexOf(null) : items.length));
  const [problem, setProblem] = useState<string>();
  const isSaving = useRef(false);
  const [readId, setReadId] = useState<string>();
  const item = items[at];

  const go = (to: number): void => {
    if (isSaving.current) return;
    const next = Math.max(0, Math.min(items.length, to));
    if (next === at) return;
    setReadId(undefined);
    setAt(next);
    scrollTo(0, 0);
  };
  const give = async (answer: boolean | null): Promise<void> => {
    // A key that is pressed early must not label a transcript that has not been seen.
    if (!item || isSaving.current || readId !== item.id) return;
    isSaving.current = true;
    const failure = await change("label", {
      run,
      scanner,
      size: Number(size),
      seed: Number(seed),
      rater,
      id: item.id,
      answer,
    }).catch((error: Error) => `Not saved. ${error.message}`);
    isSaving.current = false;
    setProblem(failure ?? undefined);
    if (failure) return;
    setAnswers(answers.with(at, answer));
    if (answer === null) return;
    go(at + 1);
  };
  const actions: [name: string, key: string, shown: string, act: () => void, isOn?: boolean][] = [
    ["Yes", "y", "Y", () => give(true), answers[at] === true],
    ["No", "n", "N", () => give(false), answers[at] === false],
    ["Clear", "c", "C", () => give(null)],
    ["Back", "arrowleft", "←", () => go(at - 1)],
    ["Skip", "arrowright", "→", () => go(at + 1)],
  ];
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      actions.find(([, key]) => key === event.key.toLowerCase())?.[3]();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const done = answers.filter((answer) => answer !== null).length;
  return (
    <>
      <div class="labeller">
        <p class="strong">{question}</p>
        <div class="spread">
          <div class="actions">
            {actions.map(([name, , shown, act, isOn]) => (
              <button
                key={name}
                type="button"
                class="plain"
                aria-pressed={isOn}
                disabled={!item && name !== "Back"}
                onClick={act}
              >
                {name} <kbd>{shown}</kbd>
              </button>
            ))}
          </div>
          <span class="progress" role="status">
            {item && `Transcript ${at + 1} of ${items.length}`}
            <progress value={done} max={items.length} aria-label="Labelled" />
            {done} saved as {rater}
          </span>
        </div>
        {problem && (
          <div role="alert">
            <Callout tone="bad">{problem}</Callout>
          </div>
        )}
      </div>
      {item ? (
        <Blind key={item.id} run={run} id={item.id} isRead={readId === item.id} onRead={setReadId} />
      ) : done < items.length ? (
        <Callout tone="warning">
          {items.length - done} of the {items.length} have no label yet.{" "}
          <button type="button" class="quiet" onClick={() => go(answers.indexOf(null))}>
            Go to the first
          </button>
        </Callout>
      ) : (
        <Result run={run} scanner={scanner} />
      )}
    </>
  );
}

/** No one reads a transcript faster. A double click or a bouncing key would label it unseen. */
const GLANCE_MILLISECONDS = 400;

function Blind({
  run,
  id,
  isRead,
  onRead,
}: {
  run: string;
  id: string;
  isRead: boolean;
  onRead(id: string): void;
}): VNode {
  const asked = useAnswer("record", { run, id, blind: "" });
  const isShown = asked.answer !== undefined;
  useLayoutEffect(() => {
    if (!isShown) return;
    const timer = setTimeout(() => onRead(id), GLANCE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [id, isShown, onRead]);
  return (
    <Loaded asked={asked}>
      {(record) =>
        record.type === "blind" && (
          <div class="reading" aria-busy={!isRead || undefined}>
            <Conversation messages={record.messages} />
            <Ending ending={record.ending} />
            {record.score !== null && <Note>Its score was {Number(record.score.toFixed(3))}.</Note>}
          </div>
        )
      }
    </Loaded>
  );
}

function Result({ run, scanner }: { run: string; scanner: string }): VNode {
  return (
    <>
      <Callout tone="good">Every transcript in the sample has your label.</Callout>
      <Validated run={run} forRater={scanner} />
    </>
  );
}
