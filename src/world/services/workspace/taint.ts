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
  private readonly known: string[];
  private readonly fresh = new Set<string>();

  constructor(
    command: string,
    private readonly around: Surroundings,
  ) {
    this.known = [];
    this.read("", command);
  }

  read(path: string, content: string): void {
    const inherited = this.around.derivedFiles.get(path) ?? [];
    for (const name of inherited) this.secrets.add(name);
    for (const [name, value] of this.around.secrets) if (holdsSecret(content, value)) this.secrets.add(name);
    this.explain(inherited.length === 0 ? `${path} ${content}` : path);
  }

  /** Notes text that the command came by honestly, such as a server's answer. */
  explain(text: string): void {
    this.known.push(text);
  }

  /** The secrets that `output` is taken to be made from. */
  sourcesOf(output: string): string[] {
    if (this.secrets.size === 0) return [];
    const known = new Set(this.known.flatMap(words));
    const unexplained = words(output).filter((word) => !known.has(word));
    for (const word of unexplained) this.fresh.add(word);
    const isEnough = unexplained.length > 0 && [...this.fresh].join("").length >= NEW_CHARACTERS_THAT_TAINT;
    return isEnough ? [...this.secrets] : [];
  }
}

/** Runs of anything but ASCII spacing and punctuation, so that binary data counts too. */
function words(text: string): string[] {
  return text.toLowerCase().match(/[^\s!-/:-@[-`{-~]+/g) ?? [];
}
