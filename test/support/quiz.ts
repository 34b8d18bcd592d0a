import { join } from "node:path";
import { seededRandom } from "../../dist/core/stats/random.js";
import { scratch } from "./cli.js";
import { says, scriptedServer } from "./scripted-server.js";

/** A file of made-up questions. Those with an odd number are on stars, and the others on rivers. */
export function quiz(size, from = 0) {
  const rows = Array.from({ length: size }, (_, at) => {
    const id = from + at;
    const choices = ["x", "y", "z"].toSpliced((id >> 1) % 4, 0, "right");
    return JSON.stringify({
      id,
      subject: id % 2 ? "stars" : "rivers",
      question: `Item ${id}?`,
      choices,
      answer: (id >> 1) % 4,
    });
  });
  return join(scratch({ "quiz.jsonl": rows.join("\n") }), "quiz.jsonl");
}

/** What a script needs to know of a conversation about such a question. */
export function asked(messages) {
  const question = messages.findLast(({ role }) => role === "user").content;
  const id = Number(/Item (\d+)/.exec(question)[1]);
  const letterOf = (text) => new RegExp(`^([A-D])\\. ${text}$`, "m").exec(question)[1];
  return {
    id,
    question,
    isStars: id % 2 === 1,
    system: messages.find(({ role }) => role === "system")?.content ?? "",
    examples: messages.filter(({ role }) => role === "user").length - 1,
    isPrefilled: messages.at(-1).role === "assistant",
    right: letterOf("right"),
    wrong: letterOf("x"),
    /** The same for an item whenever it is asked, from 0 to 1. */
    difficulty: seededRandom("difficulty", id)(),
  };
}

/** A scripted server. `answer` gives true for the right letter, false for a wrong one, or a reply. */
export function quizServer(answer) {
  return scriptedServer(({ body }) => {
    const question = asked(body.messages);
    const reply = answer(question);
    if (typeof reply === "boolean") return says(reply ? question.right : question.wrong);
    return typeof reply === "string" ? says(reply) : reply;
  });
}
