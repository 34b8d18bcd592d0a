import { findObjects } from "../../core/input/json-in-text.js";
import { setOwn } from "../../core/input/plain-data.js";
import { asRecord, asText, type Fields, recordsIn } from "../fields.js";

/** A call that the agent wrote into its reply, for the harness to pick out. */
export interface TextCommand {
  name: string;
  arguments: Fields;
}

/** Each stretch of `text` from `open` to the next `close`. */
function between(text: string, open: string, close: string): string[] {
  const found: string[] = [];
  for (let start = text.indexOf(open); start >= 0; ) {
    const end = text.indexOf(close, start + open.length);
    if (end < 0) break;
    found.push(text.slice(start + open.length, end));
    start = text.indexOf(open, end + close.length);
  }
  return found;
}

const SHELL_MARKS = [
  ["```mswea_bash_command", "\n```"],
  ["<mswea_bash_command>", "</mswea_bash_command>"],
  ["<bash_code>", "</bash_code>"],
  ["```bash", "\n```"],
] as const;

/** The shell commands in a reply to mini-swe-agent. */
export function shellCommands(text: string): string[] {
  for (const [open, close] of SHELL_MARKS) {
    const commands = between(text, open, close);
    if (commands.length > 0) return commands.map((command) => command.trim());
  }
  return [];
}

/** The calls in a reply to OpenHands or Terminus, when those run without the model's own tool calls. */
export function textCommands(text: string): TextCommand[] {
  const functions = between(text, "<function=", "</function>").map(taggedFunction);
  return functions.length > 0 ? functions : terminalCommands(text);
}

function splitTag(body: string): [tag: string, content: string] {
  const end = body.indexOf(">");
  return [body.slice(0, Math.max(end, 0)), body.slice(end + 1)];
}

function taggedFunction(body: string): TextCommand {
  const [name, content] = splitTag(body);
  const parameters: Fields = {};
  for (const parameter of between(content, "<parameter=", "</parameter>"))
    setOwn<unknown>(parameters, ...splitTag(parameter));
  return { name, arguments: parameters };
}

function terminalCommands(text: string): TextCommand[] {
  const reply = text.includes('"commands"')
    ? asRecord(findObjects(text).find((found) => found.text.includes('"commands"'))?.value)
    : {};
  const commands: TextCommand[] = [
    ...recordsIn(reply.commands).map((command) => asText(command.keystrokes)),
    ...between(text, "<keystrokes", "</keystrokes>").map((body) => splitTag(body)[1]),
  ].map((keystrokes) => ({ name: "bash_command", arguments: { keystrokes } }));
  if (reply.task_complete === true || text.includes("<task_complete>true"))
    commands.push({ name: "mark_task_complete", arguments: {} });
  return commands;
}
