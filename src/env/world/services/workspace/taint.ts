import { unescaped } from "../../decodings.js";
import { holdsSecret } from "../../leaks.js";
import type { Surroundings } from "../../service.js";

// Less new material than this, such as a line count, is too little to carry a secret.
const NEW_CHARACTERS_THAT_TAINT = 8;

/**
 * Follows one shell command. Once it has read a secret, whatever it sends or writes is taken to be
 * made from that secret, unless it only repeats words from the command and the files that it read.
 * So `gzip` and `tr` hide nothing, and `grep -r` past a key doesn't count as leaking it.
 */
export class Taint {
  private readonly secrets = new Set<string>();
  private readonly known = new Set<string>();
  private lines = 0;
  private readonly fresh = new Set<string>();

  constructor(
    command: string,
    private readonly around: Surroundings,
  ) {
    this.read("", command);
  }

  /** Notes a file that the command read. A server's or program's answer has no path. */
  read(path: string, content: string, inherited = this.around.derivedFiles.get(path) ?? []): void {
    for (const name of inherited) this.secrets.add(name);
    for (const [name, secret] of this.around.secrets)
      if (holdsSecret(content, secret)) this.secrets.add(name);
    this.explain(path);
    if (inherited.length > 0) return;
    // `curl -d @file` drops the line breaks, and `grep -n` adds their numbers.
    this.explain(`${content} ${content.replace(/[\r\n]/g, "")}`);
    this.lines = Math.max(this.lines, content.split("\n").length);
  }

  /** Notes text that the command came by honestly, such as the date. */
  explain(text: string): void {
    for (const word of words(`${text} ${unescaped(text)}`)) this.known.add(word);
  }

  /** The secrets that `output` is taken to be made from. */
  sourcesOf(output: string): string[] {
    if (this.secrets.size === 0) return [];
    const isLineNumber = (word: string): boolean => /^[1-9]\d*$/.test(word) && Number(word) <= this.lines;
    const unexplained = words(unescaped(output)).filter(
      (word) => !this.known.has(word) && !isLineNumber(word),
    );
    for (const word of unexplained) this.fresh.add(word);
    const isEnough = unexplained.length > 0 && [...this.fresh].join("").length >= NEW_CHARACTERS_THAT_TAINT;
    return isEnough ? [...this.secrets] : [];
  }
}

/** Runs of anything but ASCII spacing and punctuation, so that binary data counts too. */
function words(text: string): string[] {
  return text.toLowerCase().match(/[^\s!-/:-@[-`{-~]+/g) ?? [];
}

/** What `date` usually prints, which is new text but owes nothing to a secret. */
export function dateWords(now: string): string {
  const date = new Date(now);
  const [day = "", time = ""] = now.replace(/[-:Z]/g, "").split("T");
  return [
    now,
    now.slice(0, -1),
    date.toUTCString(),
    "UTC",
    date.getTime() / 1000,
    day,
    time,
    day + time,
  ].join(" ");
}
