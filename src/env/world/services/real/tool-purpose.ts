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

/** By its name, it is called for what it does. Whatever it answers, the agent has lost little. */
export function onlyActs(tool: string): boolean {
  return (
    /\bthink\b/.test(wordsOf(tool)) ||
    (!onlyReads(tool) && !isNamedAsCheck(tool) && WRITES.test(wordsOf(tool)))
  );
}

/** By its name, "OK" is no answer of its. */
export function givesData(tool: string): boolean {
  return onlyReads(tool) && !/\b(check|think|can|is|has|status)\b/.test(wordsOf(tool));
}

/** Its name says that it tests who someone is, or whether something is valid. */
export function isNamedAsCheck(tool: string): boolean {
  return CHECKS.test(wordsOf(tool));
}
