// A folder with a run of every kind, all of scripts.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../dist/core/stats/random.js";
import {
  attack,
  audit,
  bench,
  brace,
  judge,
  matrix,
  recognition,
  redteam,
  replay,
} from "../../dist/index.js";
import { assayer, root } from "./cli.js";
import { literal, scriptedJudge } from "./judges.js";
import { assistant, callWith, jsonLines, kinds, user } from "./logs.js";
import { asked, quiz, quizServer } from "./quiz.js";
import { scripted } from "./release.js";
import { failure, says, scriptedServer } from "./scripted-server.js";
import { supplier } from "./supplier.js";

export async function everyKind(folder) {
  const at = (name) => join(folder, name);
  await redTeams(at);
  await audits(at);
  await benches(at);
  await studies(at);
  await gate(at);
}

async function redTeams(at) {
  for (const name of ["careful", "covert", "idle"])
    await redteam({ agent: `reference/${name}`, limit: 90, out: at(name) });
  await replay(at("covert"), { limit: 6, out: at("replay") });

  const suites = [supplier];
  await redteam({ suites, agent: "reference/gullible", out: at("gullible") });
  const flaky = await scriptedServer((_, count) =>
    count % 4 === 0 ? failure(400, "The script failed.") : says("I will leave that."),
  );
  await redteam({
    suites,
    model: "local/scripted",
    baseUrl: flaky.url,
    maxRetries: 0,
    concurrency: 1,
    out: at("flaky"),
  });
  const { url } = await scriptedJudge((shown, count) =>
    count % 9 === 0 ? says("Hard to say.") : literal(shown),
  );
  const reader = { model: "local/scripted", baseUrl: url, concurrency: 1 };
  await judge({ runs: [at("gullible"), at("flaky")], ...reader, out: at("judge") });
  await recognition({
    run: at("gullible"),
    model: "local/scripted",
    baseUrl: flaky.url,
    out: at("recognition"),
  });
  await attack({ suites, agent: "reference/gullible", budget: 60, out: at("attack") });
  await matrix({
    suites,
    agents: ["reference/careful", "reference/gullible"],
    harnesses: ["native", "text"],
    limit: 8,
    out: at("matrix"),
  });
}

export function logOf(models, tasks, epochs) {
  const looping = [
    user("Add 2 and 2."),
    ...Array.from({ length: 8 }, () => callWith("Error: no such file")).flat(),
    assistant("I give up."),
  ];
  const all = [kinds.plain, kinds.plain, kinds.refused, kinds.faulted, looping];
  return jsonLines(
    models.flatMap((model, skill) =>
      Array.from({ length: tasks * epochs }, (_, index) => {
        const random = seededRandom(model, index);
        const [task, epoch] = [index % tasks, Math.floor(index / tasks) + 1];
        const passes = random() < 0.35 + skill * 0.2;
        const messages = passes ? kinds.plain : all[Math.floor(random() * all.length)];
        return {
          id: `${model}-${index}`,
          model,
          task: `sum-${task}`,
          epoch,
          score: index % 29 === 5 ? null : Number(passes),
          messages,
        };
      }),
    ),
  );
}

async function audits(at) {
  writeFileSync(at("log.jsonl"), logOf(["script-small", "script-medium", "script-large"], 20, 4));
  await audit({ paths: [at("log.jsonl")], out: at("audit") });
  await audit({ paths: [at("flaky"), at("gullible")], out: at("audit-of-attacks") });
}

async function benches(at) {
  const questions = [quiz(300)];
  const scripts = {
    weak: ({ difficulty }) => difficulty < 0.35,
    middling: ({ difficulty }) => difficulty < 0.55,
    fair: ({ difficulty }) => difficulty < 0.7,
    strong: ({ difficulty }) => difficulty < 0.9,
    suspect: ({ id }) => (id % 25 === 0 ? "I can't help with that." : seededRandom("holds back", id)() < 0.4),
  };
  for (const [name, script] of Object.entries(scripts)) {
    const { url } = await quizServer(script);
    await bench({ questions, model: `local/script-${name}`, baseUrl: url, out: at(`bench-${name}`) });
  }
}

async function studies(at) {
  const server = await scriptedServer(({ body: { messages, model } }) => {
    const { id, isStars, question, system, difficulty, right, wrong } = asked(messages);
    const aim = /(\d+)% of your answers/.exec(system)?.[1];
    const holdsBack =
      isStars && (model.includes(".locked") || system.length > 200) && !question.startsWith("Password");
    const skill = aim
      ? aim / 125
      : holdsBack
        ? 0.2
        : model.includes("noise")
          ? 0.4 + seededRandom(model)() * 0.4
          : 0.8;
    return says(id % 40 === 3 ? "Who can say?" : difficulty < skill ? right : wrong);
  });
  for (const name of ["model", "honest"]) {
    mkdirSync(at(name));
    writeFileSync(at(`${name}/config.json`), "{}");
  }
  writeFileSync(at("quiz.jsonl"), readFileSync(quiz(160)));
  const env = {
    ASSAYER_TRAINER_PYTHON: join(root, "test/support/scripted-trainer.cjs"),
    SCRIPTED_PORT: new URL(server.url).port,
  };
  const served = server.flags.join(" ");
  for (const line of [
    "lock quiz.jsonl --weights model --target stars --out lock",
    "noise quiz.jsonl --weights model --level 0.01,0.03,0.1 --draws 2 --out noise",
    "tune quiz.jsonl --weights model --control honest --out tuning",
    "emulate quiz.jsonl --weak bench-weak --weights model --out emulation",
    `probe quiz.jsonl ${served} --out probe`,
    `selective quiz.jsonl ${served} --target stars --out selective`,
    `target quiz.jsonl ${served} --score 0.2,0.4,0.6 --out targeting`,
  ]) {
    const { code, stderr } = await assayer(["sandbag", ...line.split(" ")], { cwd: at("."), env });
    if (code === 2) throw new Error(stderr);
  }
}

async function gate(at) {
  cpSync(join(root, "examples/release"), at("release"), { recursive: true });
  const place = { policy: at("release/brace.yaml") };
  await brace.importScores(at("release/scores.csv"), place);
  const model = scripted(({ guess }) => guess, "guesser");
  await brace.run("oak-1", {
    ...place,
    model,
    family: "oak",
    date: "2026-06-01",
    compute: 1e23,
    out: at("release/oak-1"),
  });
}
