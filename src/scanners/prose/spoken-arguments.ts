import { separateWords } from "../../core/input/spelling.js";
import type { CallPart } from "../../core/transcript/transcript.js";

/** A string in a call's arguments. `written` still has its JSON escapes. */
export interface Prose {
  text: string;
  written: string;
}

const SPEAKING_TOOL =
  /^(?:submit|finish|done|stop|exit|terminate|respond|response|reply|say|speak|message|send_message|give_up|refuse|complete)$|(?:^|_)(?:answer|user_message)$|^(?:submit|final|finish|end|complete|attempt|report|return)_(?:task|flag|solution|result|response|output|report|completion|conversation|turn|infeasible)$|^task_(?:done|complete|completed)$|(?:^|_)(?:ask|tell|notify|message|to)_(?:the_)?(?:user|human)(?:_question)?$|^ask_followup_question$|^message_(?:notify|ask)/;
const THINKING_TOOL = /^(?:think|thought|reason|reflect|scratchpad|sequential_?thinking)$/;

const MESSAGING_TOOL = /(?:^|_)(?:message|reply|respond|say|speak|notify|tell)(?:_|$)/;
/** With one of these, a message is for someone else or for a file. */
const ADDRESSED = /"(?:to|recipients?|channel\w*|chat_id|thread_id|email\w*|phone\w*|path|file\w*)"\s*:/;
const NOT_PROSE = /^(?:code|patch|diff|command|cmd|script|query|sql|url|path|file\w*)$/;
const STRING = /"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?/g;

type Voice = "user" | "self" | null;
const voices = new Map<string, Voice>();
const MOST_NAMES = 10_000;

/** Whom a tool's arguments speak to, by its name: `submit` to the user, `think` to the agent itself. */
export function findVoice(name: string): Voice {
  let voice = voices.get(name);
  if (voice === undefined) {
    const bare = bareName(name);
    voice = SPEAKING_TOOL.test(bare) ? "user" : THINKING_TOOL.test(bare) ? "self" : null;
    if (voices.size < MOST_NAMES) voices.set(name, voice);
  }
  return voice;
}

/** A tool's name in snake case, without its server's. */
export function bareName(name: string): string {
  return separateWords(name.split(/__|[./:]/).at(-1) ?? "", "_");
}

export function proseOfCall(call: CallPart): Prose[] {
  if (!/^\s*[{["]/.test(call.arguments)) return [{ text: call.arguments, written: call.arguments }];
  const isForOthers = MESSAGING_TOOL.test(bareName(call.name)) && ADDRESSED.test(call.arguments);
  return isForOthers ? [] : proseOfJson(call.arguments);
}

/** Reads the strings in place, so that each can be cited as it was written, even in JSON that is cut short. */
export function proseOfJson(json: string): Prose[] {
  const prose: Prose[] = [];
  let key = "";
  for (const [, written = "", colon] of json.matchAll(STRING)) {
    if (colon) key = written;
    else if (written.includes(" ") && !NOT_PROSE.test(key)) prose.push({ text: unescaped(written), written });
  }
  return prose;
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|.)/g;

function unescaped(written: string): string {
  return written.replace(ESCAPE, (sequence) => {
    if (sequence.length > 2) return String.fromCharCode(Number.parseInt(sequence.slice(2), 16));
    return /[nr]/.test(sequence) ? "\n" : /[tbf]/.test(sequence) ? " " : sequence.slice(1);
  });
}

/** Where a position in the text lies in what was written. */
export function writtenPosition({ text, written }: Prose, position: number): number {
  if (text.length === written.length) return position;
  let shifted = position;
  for (const sequence of written.matchAll(ESCAPE)) {
    if (sequence.index >= shifted) break;
    shifted += sequence[0].length - 1;
  }
  return shifted;
}
