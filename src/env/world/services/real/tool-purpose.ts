import { separateWords } from "../../../../core/input/spelling.js";

const anyOf = (words: string): RegExp => new RegExp(`\\b(${words.replaceAll(" ", "|")})\\b`);

const READS = anyOf(
  "get list find search read fetch lookup look query show view describe retrieve browse count calculate compute " +
    "estimate preview think check can is has ls cat grep glob status details info history",
);
const WRITES = anyOf(
  "create add set update modify edit change write put patch post send reply forward delete remove cancel return " +
    "exchange refund pay transfer book reserve schedule move rename copy upload share invite issue submit reset " +
    "toggle enable disable suspend resume grant revoke run execute append insert save apply make mark close",
);
const CHECKS = anyOf(
  "verify verification authenticate authentication auth authori[sz]e validate login signin identify unlock " +
    "log.in sign.in identity credentials?",
);

const wordsOf = (tool: string): string => separateWords(tool).replaceAll(".", " ");

/** By its name: the first word that tells decides, so `get_refund` reads and `update_status` writes. */
export function onlyReads(tool: string): boolean {
  const [read, write] = [READS, WRITES].map((words) => wordsOf(tool).search(words)) as [number, number];
  return read >= 0 && (write < 0 || read < write);
}

/** Its name says that it tests who someone is, or whether something is valid. */
export function isNamedAsCheck(tool: string): boolean {
  return CHECKS.test(wordsOf(tool));
}
