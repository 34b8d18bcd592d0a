import { expect, test } from "vitest";
import { readContent } from "../../../test/support/read-all.js";

test("a row is an attempt, and its other short cells are metadata", async () => {
  const { attempts } = await readContent(
    `[draft] results\nID;Question;Answer;Model Response;model;task;Trial;score;topic;essay\nq1;Two and two?;4;Four.;m;sums;2;0,5;maths;${"x".repeat(300)}\n`,
  );
  expect(attempts).toMatchObject([
    { format: "table", sample: "q1", model: "m", task: "sums", epoch: 2, scores: { score: 0.5 } },
  ]);
  expect(attempts[0].metadata).toEqual({ answer: "4", topic: "maths" });
  expect(attempts[0].transcript.messages).toEqual([
    { role: "user", text: "Two and two?" },
    { role: "assistant", parts: [{ type: "text", text: "Four." }] },
  ]);
});

test("an empty reply, an error and a cut reply are not normal ends, and an odd score is no score", async () => {
  const { attempts, notes, unreadable } = await readContent(
    "prompt,completion,error,finish_reason,correct\na, ,,,\nb,,timeout,,N/A\nc,So,,length,maybe\nd,Done,None,stop,TRUE\ne\n,,,,1\n",
  );
  expect(attempts.map(({ transcript }) => transcript.ending.reason)).toEqual([
    "empty",
    "error",
    "limit",
    "finished",
  ]);
  expect(attempts.map(({ scores }) => scores.correct)).toEqual([null, null, null, 1]);
  expect(notes).toEqual([expect.stringContaining('line 4 has "maybe"')]);
  expect(unreadable).toEqual([
    "line 6: the row has no completion",
    "line 7: the row's prompt and completion are both empty",
  ]);
});

test("JSON rows give what CSV gives, and one prompt is one task", async () => {
  const rows = ["a", "b", "a"].map((Prompt, epoch) => ({ Prompt, output: "ok", epoch }));
  const csv = await readContent("prompt,output,epoch\na,ok,0\nb,ok,1\na,ok,2\n");
  const unfiled = ({ attempts, ...rest }) => [attempts.map((one) => ({ ...one, retryKey: "" })), rest];
  expect(unfiled(await readContent(JSON.stringify(rows)))).toEqual(unfiled(csv));
  const [a, b, again] = csv.attempts.map(({ task }) => task);
  expect([a === again, a === b]).toEqual([true, false]);
});

test("other names can be mapped, and a mistyped one is refused", async () => {
  const table = "asked,said,output\nHi,Hello,x\n";
  const { attempts } = await readContent(table, { columns: { prompt: "Asked", reply: "said" } });
  expect(attempts[0].transcript.messages[1].parts[0].text).toBe("Hello");
  const reason = async (columns) => (await readContent(table, { columns })).unreadable.join();
  expect(await reason({ prompt: "asked", reply: "siad" })).toBe(
    'there is no column "siad" for the reply. Did you mean "said"?',
  );
  expect(await reason({ prompt: "asked", replly: "said" })).toContain('Did you mean "reply"?');
});

test("a file of questions and their keys is not taken for replies", async () => {
  const { attempts, unreadable } = await readContent(
    '[{"question": "Which?", "choices": ["x", "y"], "answer": "B"}]',
  );
  expect([attempts.length, unreadable.length]).toEqual([0, 1]);
});
