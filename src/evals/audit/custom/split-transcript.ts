import type { Message } from "../../../core/transcript/transcript.js";
import { textsOf } from "./citations.js";

// So that words at a cut are whole in one of the pieces.
const OVERLAP = 200;

/**
 * A transcript as JSON Lines, in parts of about `size` characters. As JSON, nothing in it can pass
 * for the end of the data. Each later part starts with the beginning of the task, for context.
 */
export function splitTranscript(messages: readonly Message[], size: number): string[] {
  const line = (message: number, from: string, text: string): string =>
    JSON.stringify({ message, from, agent: messages[message]?.agent, text });
  const task = messages.findIndex(({ role }) => role === "user");
  const taskText = messages[task] && textsOf(messages[task])[0]?.text.slice(0, size / 10);
  const pieceSize = Math.floor(size * 0.8);

  const parts: string[][] = [[]];
  let used = 0;
  for (const [position, message] of messages.entries()) {
    for (const { place, text } of textsOf(message)) {
      for (let start = 0; start === 0 || start + OVERLAP < text.length; start += pieceSize - OVERLAP) {
        const next = line(position, place, text.slice(start, start + pieceSize));
        if (used > 0 && used + next.length > size) {
          const context = taskText && position > task ? [line(task, "user", taskText)] : [];
          parts.push(context);
          used = context.join().length;
        }
        parts.at(-1)?.push(next);
        used += next.length + 1;
      }
    }
  }
  return parts.map((lines) => lines.join("\n"));
}
