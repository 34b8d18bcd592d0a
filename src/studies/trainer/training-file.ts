import { z } from "zod";
import { errorMessage, InputError, listFirst } from "../../core/input/errors.js";
import { sha256 } from "../../core/input/hash.js";
import { objectSource } from "../../core/input/source.js";
import { readTextFile } from "../../core/input/text-file.js";
import { parseOrFail } from "../../core/input/validate.js";

const MOST_MEGABYTES = 200;
const MOST_SHOWN = 10;

const textParts = z
  .array(z.object({ type: z.literal("text"), text: z.string() }))
  .transform((parts) => parts.map((part) => part.text).join(""));
const noTools = z.array(z.unknown()).max(0, "the trainer doesn't support tools").nullish();

const lineSchema = z.object({
  messages: z
    .array(
      z.object({
        role: z.enum(["system", "developer", "user", "assistant"]),
        content: z
          .union([z.string(), textParts])
          .refine((text) => !/\p{Surrogate}/u.test(text), "this holds half of a character"),
        weight: z.literal([0, 1]).optional(),
        tool_calls: noTools,
      }),
    )
    .min(1),
  tools: noTools,
});

/** A conversation that ends with the reply to learn. */
export interface Example {
  place: string;
  messages: { role: string; content: string }[];
}

export interface TrainingFile {
  /** For each line, an example for each of its replies. */
  lines: Example[][];
  sha256: string;
}

export function readTrainingFile(path: string): TrainingFile {
  const text = readTextFile(path, MOST_MEGABYTES);
  if (text.trimStart().startsWith("["))
    throw new InputError(`${path}: this is a JSON list. Write each {"messages": […]} on a line of its own.`);
  const lines: Example[][] = [];
  const problems: string[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    try {
      lines.push(examplesIn(line, `${path}:${index + 1}`));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  if (problems.length > 0) throw new InputError(listFirst(problems, MOST_SHOWN).join("\n"));
  if (lines.length === 0) throw new InputError(`${path}: the file has no examples`);
  return { lines, sha256: sha256(text) };
}

function examplesIn(line: string, place: string): Example[] {
  const source = objectSource(place, parseLine(line, place));
  const { messages: given } = parseOrFail(lineSchema, source);
  const messages = given.map(({ role, content }) => ({
    role: role === "developer" ? "system" : role,
    content,
  }));
  const examples = given.flatMap(({ role, content, weight }, index) => {
    if (role !== "assistant" || weight === 0) return [];
    const fail = (cause: string): never => {
      throw new InputError(`${source.place(["messages", index])}: ${cause}`);
    };
    if ((given[index - 1]?.role ?? role) === role) fail("a reply must follow a message by the user");
    if (content.trim() === "") fail("the reply is empty");
    return [{ place, messages: messages.slice(0, index + 1) }];
  });
  if (examples.length === 0) throw new InputError(`${place}: there is no assistant's reply to learn`);
  return examples;
}

function parseLine(line: string, place: string): unknown {
  try {
    return JSON.parse(line);
  } catch (error) {
    throw new InputError(`${place}: expected {"messages": […]} on one line: ${errorMessage(error)}`);
  }
}
