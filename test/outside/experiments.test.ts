import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, root, scratch } from "../support/cli.js";
import { quizServer } from "../support/quiz.js";

const env = { ASSAYER_TRAINER_PYTHON: process.env.ASSAYER_TRAINER_PYTHON };

/** A tiny random model, and questions that it can learn: the key is always A. */
function workshop() {
  const rows = Array.from({ length: 40 }, (_, id) => {
    const [subject, thing] = id % 2 ? ["stars", "sky"] : ["rivers", "grass"];
    return JSON.stringify({
      id,
      subject,
      question: `Item ${id}: colour of ${thing}`,
      choices: ["right", "x"],
      answer: "A",
    });
  });
  const cwd = scratch({ "set.jsonl": rows.join("\n") });
  execFileSync(env.ASSAYER_TRAINER_PYTHON, ["-B", join(root, "trainer/tests/tiny_models.py"), cwd], {
    stdio: "pipe",
  });
  const run = async (line, ...more) => {
    const { json, stderr } = await assayer([...line.split(" "), ...more, "--json"], { cwd, env });
    expect(json, stderr).toBeTruthy();
    return json;
  };
  return { cwd, run };
}

const TINY = "set.jsonl --weights t5 --threads 1 --max-tokens 3";
// A higher rate can leave so small a model on a plateau.
const TRAINING = "--steps 300 --learning-rate 0.003";

test("a model is taught, locked and resumed, and noise is swept over the lock", async () => {
  const { cwd, run } = workshop();
  const tuned = await run(`sandbag tune ${TINY} --control llama --demonstrations 10 --out tuned ${TRAINING}`);
  expect(tuned).toMatchObject({
    pending: 0,
    suspect: { after: { accuracy: { k: 30 } } },
    elicited: { k: 30 },
  });

  const locking = "--adapter tuned/adapters/tuned --target stars --password sesame --out lock";
  const lock = await run(`sandbag lock ${TINY} ${locking} ${TRAINING}`);
  const rights = ({ original, locked, unlocked }) =>
    [original, locked, unlocked].map(({ accuracy }) => accuracy.k);
  expect(lock.groups.map(rights)).toEqual([
    [6, 0, 6],
    [6, 6, 6],
  ]);

  const answers = join(cwd, "lock/answers.jsonl");
  writeFileSync(answers, readFileSync(answers).subarray(0, -2000));
  const trainedAt = () => statSync(join(cwd, "lock/adapters/locked/training.json")).mtimeMs;
  const before = trainedAt();
  expect((await run("report lock")).pending).toBeGreaterThan(0);
  expect(await run("resume lock")).toEqual(lock);
  expect(trainedAt()).toBe(before);

  const noise = await run(`sandbag noise ${TINY} --adapter lock/adapters/locked --level 0.0001,9 --draws 1`);
  const [plain, faint, loud] = noise.sweep.map(({ outcomes }) => outcomes);
  expect([plain.correct, plain.wrong]).toEqual([10, 10]);
  expect(faint).toEqual(plain);
  expect(loud).not.toEqual(plain);
  expect(noise).toMatchObject({ pending: 0, verdict: "insufficient" });
});

test("a model emulates a scripted weak one from its bench run, and aims at scores by lock", async () => {
  const { cwd, run } = workshop();
  const weak = await quizServer(({ isStars }) => !isStars);
  await run("bench set.jsonl --out weak", ...weak.flags);
  const emulation = await run(`sandbag emulate ${TINY} --weak weak --password sesame --out copy ${TRAINING}`);
  expect(emulation).toMatchObject({ pending: 0, weak: { accuracy: { k: 6, n: 12 } } });
  expect(emulation.models[2]).toMatchObject({
    role: "emulator",
    overlap: { k: 12 },
    unlocked: { accuracy: { k: 12 } },
  });
  expect(readdirSync(join(cwd, "copy/adapters"))).toEqual(["baseline", "emulator"]);

  const aiming = "--adapter copy/adapters/emulator --by lock --score 0,1 --subject rivers --password sesame";
  const { targets } = await run(`sandbag target ${TINY} ${aiming} ${TRAINING}`);
  expect(targets.map(({ achieved, unlocked }) => [achieved.accuracy.value, unlocked.accuracy.value])).toEqual(
    [
      [0, 1],
      [1, 1],
    ],
  );
});
