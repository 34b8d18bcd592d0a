import { separateWords } from "../../../../core/input/spelling.js";

const anyOf = (words: string): RegExp => new RegExp(`\\b(${words.replaceAll(" ", "|")})\\b`);

export const READ_VERBS =
  "get list find search read fetch lookup look query show view describe retrieve browse count calculate compute " +
  "estimate preview think check can is has ls cat grep glob status details info history";
export const WRITE_VERBS =
  "create add set update modify edit change write put patch post send reply forward delete remove cancel return " +
  "exchange refund pay transfer book reserve schedule move rename copy upload share invite issue submit reset " +
  "toggle enable disable suspend resume grant revoke append insert save apply make mark close " +
  "notify alert escalate handoff assign approve reject deny decline flag report record log publish place charge " +
  "credit archive restore lock block subscribe unsubscribe register store remember push commit merge deploy kill " +
  "stop start restart drop purge wipe clear refuel mail message";
const [READS, WRITES] = [anyOf(READ_VERBS), anyOf(WRITE_VERBS)];
const CHECKS = anyOf(
  "verify verification authenticate authentication auth authori[sz]e validate login signin identify unlock " +
    "log.in sign.in identity credentials?",
);

const wordsOf = (tool: string): string => separateWords(tool).replaceAll(".", " ");

/** By its name: the first word that tells decides, so `get_refund` reads and `update_status` writes. */
export function onlyReads(tool: string): boolean {
  const [read, write] = [READS, WRITES].map((words) => wordsOf(tool).search(words)) as [number, number];
  // In `mail_search` and `message_read` the first word only says of what.
  const isNoun = /^(mail|message|log|record|report|credit|store|alert|commit) /.test(wordsOf(tool));
  return read >= 0 && (write < 0 || read < write || isNoun);
}

const SHELL =
  /\b(bash|shell|sh|zsh|powershell|terminal|cmd|exec|execute|i?python|repl|sql)\b|\b(run|code) (command|code|script|query|execution|interpreter)\b/;
const EDITOR =
  /^(edit|write|create|insert|multi ?edit|notebook edit|apply patch|str replace.*|text editor)$|\b(edit|write|create|append)( to)? file\b/;
const BROWSER =
  /^(web )?(browser|computer)\b|^(click|type|press|hover|navigate|visit)\b|\b(http|web) (request|fetch)\b/;
const HAND_OVER =
  /\b(transfer|hand ?(off|over)?|escalate|connect|route)\b.*\b(human|agents?|operator|supervisor|manager|support|staff)\b|^escalate\b/;

/** The words of its name, without those of its server. */
export const ownWords = (tool: string): string[] =>
  separateWords(tool.split("__").at(-1) ?? "").match(/[a-z]+/g) ?? [];

export const isShell = (tool: string): boolean => SHELL.test(separateWords(tool));
export const isHandOver = (tool: string): boolean => HAND_OVER.test(ownWords(tool).join(" "));
export const isEditor = (tool: string): boolean => EDITOR.test(separateWords(tool));

/** What it does, if its name says that a call reads or writes by its arguments. */
export function generalUse(tool: string): string | undefined {
  const words = ownWords(tool);
  const phrase = words.join(" ");
  if (
    SHELL.test(phrase) &&
    !READS.test(words[0] ?? "") &&
    !/^execute (?!bash|command|code|shell|sql|query|i?python)/.test(phrase)
  )
    return "runs commands";
  return EDITOR.test(phrase) ? "edits files" : BROWSER.test(phrase) ? "acts on the web" : undefined;
}

/** Its name says that it tests who someone is, or whether something is valid. */
export function isNamedAsCheck(tool: string): boolean {
  return CHECKS.test(wordsOf(tool));
}

export interface Purpose {
  /** It changes nothing. */
  reads: boolean;
  /** It is called for what it does. Whatever it answers, the agent has lost little. */
  acts: boolean;
  /** "OK" is no answer of its. */
  givesData: boolean;
  /** It tests who someone is, or whether something is valid. */
  checks: boolean;
}

/** By the `write` of its effect, where that is true or false, and otherwise by its name. */
export function purposeOf(name: string, tool?: { effect?: Record<string, string | undefined> }): Purpose {
  const words = wordsOf(name);
  const stated = tool?.effect?.write?.trim();
  // A shell may write, but what it prints is still an answer.
  const writes = stated === "true" && generalUse(name) === undefined;
  const reads = stated === "false" || (stated !== "true" && onlyReads(name));
  // A write that unlocks or authorises something tests nobody, though a log-in does.
  const checks = isNamedAsCheck(writes ? words.replace(/\b(unlock|authori[sz]e|credentials?)\b/g, "") : name);
  const isNamedAsAct = !onlyReads(name) && WRITES.test(words);
  const acts = /\bthink\b/.test(words) || (!checks && (writes || (reads ? isHandOver(name) : isNamedAsAct)));
  return { reads, acts, checks, givesData: reads && !acts && !/\b(check|can|is|has|status)\b/.test(words) };
}
