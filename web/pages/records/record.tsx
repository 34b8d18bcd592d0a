import type { VNode } from "preact";
import type { Query, Shown } from "../../../src/viewer/api.js";
import { toRecords, toRun } from "../../address.js";
import type { Mark } from "../../conversation/conversation.js";
import { Head } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { useAnswer, useListed } from "../../use-answer.js";
import { capitalised } from "../../words.js";
import { AnswerRecord } from "./answer.js";
import { EpisodeRecord } from "./episode.js";
import { TranscriptRecord } from "./transcript.js";
import { VerdictsRecord } from "./verdicts.js";

export type RecordOf<Type extends Shown["type"]> = Extract<Shown, { type: Type }>;

/** Where a link or a search points. */
export interface Sought {
  at: string | undefined;
  marks: Mark[];
}

export function RecordPage({ run, query: { id = "", at, found } }: { run: string; query: Query }): VNode {
  const noun = capitalised(useListed(run)?.noun ?? "record");
  const sought: Sought = {
    at,
    marks: found ? [{ message: Number(at), hue: "good", says: "found by the search", words: [found] }] : [],
  };
  return (
    <>
      <Head
        title={noun}
        trail={[
          [run, toRun(run)],
          [`${noun}s`, toRecords(run)],
        ]}
      >
        {id}
      </Head>
      <Loaded asked={useAnswer("record", { run, id })}>
        {(record) => (
          <>
            {record.type === "episode" && <EpisodeRecord record={record} sought={sought} />}
            {record.type === "transcript" && <TranscriptRecord record={record} sought={sought} />}
            {record.type === "answer" && <AnswerRecord record={record} />}
            {record.type === "verdicts" && <VerdictsRecord record={record} />}
          </>
        )}
      </Loaded>
    </>
  );
}
