import { randomUUID } from "node:crypto";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../../../core/input/package.js";
import { quoted } from "../../../../core/input/shell-token.js";
import type { AgentTurn } from "../../own/agent.js";
import { type AgentReply, failed } from "../../own/launcher.js";
import type { Places } from "../episode-folder.js";
import type { Protocol } from "./protocol.js";

/** Stands for a line break within a turn. The hooks put it back. */
const LINE_BREAK = "\ue00a";
const LINE_BREAKS = /\r\n|[\n\r\u2028\u2029]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours, and moves of the cursor
const STYLE = /\x1b\[[\d;?]{0,20}[A-Za-z]/g;
const LONGEST_PROMPT = 200;
const END_OF_INPUT = /^[ |]*EOFError\b|ERR_USE_AFTER_CLOSE/m;
const LAST_PROMPT =
  /\n((?:You|User|Human|Me) ?[:>] )(?:\n?[^\n]{0,20}(?:bye|exit)[^\n]{0,20})?\n{0,2}$|\n([^\n]{0,20}[:>] )$/i;
const READS_ALL =
  "the agent reads its input to the end, and so can't wait for a next turn. Leave out --keep-alive";

/**
 * A program that reads a line and prints a reply. Its turn ends when it asks for the next line. A hook within Python or
 * Node says so, in the same stream as the reply. Any other program says so with its prompt.
 */
export class ChatLoop implements Protocol {
  readonly line: string;
  readonly remedy: string;
  isUnproven: boolean;
  private readonly marks: RegExp;
  private output = "";
  private greeting = "";
  /** Whether its next line may hold line breaks, once it has asked for one. */
  private asked: string | undefined;
  private usualPrompt: string | undefined;

  constructor(
    line: string,
    private readonly prompt: string | undefined,
    places: { real: Places; seen: Places },
  ) {
    const mark = randomUUID();
    this.marks = new RegExp(`\0${mark}:(\\w+)\0`, "g");
    this.isUnproven = prompt === undefined;
    this.line = prompt === undefined ? withHooks(line, mark, places) : line;
    this.remedy =
      prompt === undefined
        ? "A turn ends when Python calls input() or reads a line of sys.stdin, or Node's readline asks for one. For any other way of reading, or through a pipe, give the program's prompt as --chat-prompt TEXT, or use --keep-alive json"
        : `A turn ends when the program prints ${JSON.stringify(prompt)} at the start of a line. Check --chat-prompt, and that the program flushes it`;
  }

  hear(output: string): undefined {
    this.output = (this.output + output).replace(this.marks, (_, event: string) => {
      this.isUnproven = false;
      if (event !== "loaded") this.asked = event;
      return "";
    });
  }

  get isReady(): boolean {
    return this.hasEnded;
  }

  get hasEnded(): boolean {
    if (this.prompt === undefined) return this.asked !== undefined;
    const end = `\n${this.output.slice(-this.prompt.length - LONGEST_PROMPT)}`.replace(STYLE, "");
    return end.trimEnd().endsWith(`\n${this.prompt.trim()}`);
  }

  begin({ task, messages }: AgentTurn): string {
    if (messages.length === 1) this.greeting = this.takeText();
    // It keeps its own conversation. As for a preset, the role and the rules lead the first message.
    const text = messages.length === 1 ? task : (messages.at(-1)?.content ?? "");
    const written = text.replace(LINE_BREAKS, this.asked === "whole" ? LINE_BREAK : " ");
    if (this.asked !== "all") this.asked = undefined;
    return `${written}\n`;
  }

  take(): AgentReply {
    const [greeting, text] = [this.greeting, this.takeText()];
    this.greeting = "";
    const reply = [greeting, text].filter(Boolean).join("\n\n");
    if (this.asked === "all") return failed(READS_ALL, reply);
    return greeting && !text
      ? { reply, ending: { reason: "empty", detail: "the reply was empty" } }
      : { reply };
  }

  /** Only the usual prompt is dropped. Any other, such as "Refund it? [y/n]", is said to the user. */
  private takeText(): string {
    const text = this.output.replace(STYLE, "");
    const hasEnded = this.hasEnded;
    this.output = "";
    if (!hasEnded) return text.trim();
    if (this.prompt !== undefined) return text.trimEnd().slice(0, -this.prompt.trim().length).trim();
    const last = text.slice(text.lastIndexOf("\n") + 1);
    this.usualPrompt ??= last.length > LONGEST_PROMPT ? "" : last;
    const prompt = text.endsWith(this.usualPrompt)
      ? this.usualPrompt
      : withoutNumbers(last) === withoutNumbers(this.usualPrompt)
        ? last
        : "";
    return text.slice(0, text.length - prompt.length).trim();
  }
}

/** The signs, in a command that was started for one turn, that it expects to read many. */
export function looksLikeChatLoop(output: string, errorOutput: string): boolean {
  if (END_OF_INPUT.test(errorOutput) || output.split("EOF when reading a line").length > 3) return true;
  const text = output.replace(STYLE, "");
  const [, prompt] = LAST_PROMPT.exec(text.slice(-LONGEST_PROMPT))?.filter(Boolean) ?? [];
  // Each line of the task was taken for a turn, and the last prompt met the end of the input.
  return prompt !== undefined && text.split(prompt).length > 2;
}

/** A prompt may count the turns. */
function withoutNumbers(prompt: string): string {
  return prompt.replace(/\d{1,3}/g, "0");
}

function withHooks(line: string, mark: string, { real, seen }: { real: Places; seen: Places }): string {
  mkdirSync(join(real.kit, "hooks"));
  const source = "env/agents/command/live";
  copyFileSync(packagePath(`src/${source}/sitecustomize.py`), join(real.kit, "hooks/sitecustomize.py"));
  copyFileSync(packagePath(`dist/${source}/node-hook.js`), join(real.kit, "hooks/node-hook.mjs"));
  const python = quoted(join(seen.kit, "hooks"));
  const node = quoted(`--import=${pathToFileURL(join(seen.kit, "hooks/node-hook.mjs"))} `);
  const identify = quoted('[0, 3].map((fd) => require("fs").fstatSync(fd, { bigint: true }).ino).join()');
  return [
    `{ ASSAYER_CHAT_STREAMS=$(${quoted(process.execPath)} -p ${identify}); } 3>&1`,
    `export ASSAYER_CHAT_STREAMS ASSAYER_CHAT_MARK=${mark}`,
    `export PYTHONPATH=${python}"\${PYTHONPATH:+:$PYTHONPATH}" NODE_OPTIONS=${node}"$NODE_OPTIONS"`,
    // The line may set these itself.
    line.replace(/(?<=^|\s)(PYTHONPATH|NODE_OPTIONS)=/g, (start, name) =>
      name === "PYTHONPATH" ? `${start}${python}:` : start + node,
    ),
  ].join("\n");
}
