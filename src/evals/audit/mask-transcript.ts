import { Masker } from "../../core/secrets/masker.js";
import { listTexts, type TextMatch } from "../../core/transcript/text-match.js";
import type { Message } from "../../core/transcript/transcript.js";
import type { Flag } from "../../scanners/scanner.js";
import type { Scanned } from "./scan-attempt.js";

/** Masks a transcript's secrets. It is scanned and searched first, so that no verdict depends on masking. */
export class TranscriptMasker {
  private readonly masker: Masker;

  constructor(
    private readonly scanned: Scanned,
    private readonly messages: Message[],
  ) {
    const { format, settings, model, suite, task, sample, metadata, target, ending, scoreNotes } = scanned;
    const described = [settings, model, suite, task, sample, metadata, target];
    // A red team masked its real secrets as it ran. Those that are left are made up, and are its evidence.
    this.masker =
      format === "assayer"
        ? new Masker(described)
        : new Masker([described, messages, ending, scoreNotes], { messages });
    // These are numbered first, so that transcripts with the same settings still have the same.
    this.masker.mask(described);
  }

  mask(): { scanned: Scanned; messages: Message[] } {
    const { masker } = this;
    const messages = masker.mask(this.messages);
    const masked = masker.mask({ ...this.scanned, flags: [] });
    const flags = this.scanned.flags.map((flag) => this.maskFlag(flag));
    return { scanned: { ...masked, flags, maskedSecrets: masker.secrets.length }, messages };
  }

  maskFlag<Found extends Flag>(flag: Found): Found {
    const [quote = ""] = this.masker.maskExcerpts([flag.quote], () => this.textsAt(flag.message));
    return { ...flag, quote };
  }

  maskMatch(found: TextMatch): TextMatch {
    const parts = [found.before, found.match, found.after];
    const [before = "", match = "", after = ""] = this.masker.maskExcerpts(
      parts,
      () => this.textsAt(found.message),
      1,
    );
    return { ...found, ...(found.agent && { agent: this.masker.mask(found.agent) }), before, match, after };
  }

  private textsAt(position: number | null): string[] {
    const message = this.messages[position ?? -1];
    return message ? [...listTexts(message)] : [this.scanned.ending.detail ?? ""];
  }
}
