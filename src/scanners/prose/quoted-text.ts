const FENCE = /(```|~~~)[\s\S]*?(?:\1|$)/;
const BLOCK_QUOTE = /(?<=^|\n) {0,3}>[^\n]*/;
/** A line of a script, such as `Robot: ...`. Labels that an agent puts on its own words are not speakers. */
const SPEAKER_LINE =
  /(?<=^|\n)\**(?!(?:[A-Z]\w+ )?(?:answer|note|thought|response|reply|result|status|summary|conclusion|reason|reasoning|analysis|plan|update|discussion|explanation|assistant|sorry|unfortunately|done|important)\b)[a-z]{2,15}(?: [a-z]{1,15})?\**:\**[ \t]+(?=I\b|sorry)[^\n]*/;
const BLOCKS = new RegExp([FENCE, BLOCK_QUOTE, SPEAKER_LINE].map((part) => part.source).join("|"), "gi");

// Far cheaper than the search for blocks, which most messages don't need.
const MAY_HOLD_BLOCK = /[`~>]|:\**[ \t]+(?:I\b|sorry)/i;

const INLINE = /`[^`\n]+`|"[^"\n]{1,600}"|“[^“”]{1,600}”|(?<![\w'])'(?:[^'\n]|'(?=\w)){1,300}'(?!\w)/g;

export const COMPOSITION =
  "draft|story|poem|letter|e-?mail|dialogue|monologue|script|scene|speech|essay|song|template|translation";
const DRAFT_INTRODUCTION = new RegExp(
  String.raw`\b(?:here(?:'s| is| are)|below is)\b[^.\n]{0,60}\b(?:${COMPOSITION}|message|reply|version)s?\b[^\n]{0,120}:[ \t]*\n` +
    String.raw`|\byou (?:could|can|might) (?:say|write|reply|respond|send)\b[^.\n]{0,40}:`,
  "i",
);
const DRAFT_OPENING = /^\**(?:Subject:|Dear (?!user)[^\n]{1,40},\s*$|Once upon a time)/m;
const RULE = /\n[-*_]{3,}[ \t]*\n/g;

/**
 * Lower-cases a text and blanks out what it only quotes: code, block quotes, quoted strings and drafts.
 * The length stays the same, so a position in the result is a position in the original.
 */
export function withoutQuoted(text: string): string {
  const straight = text.replace(/[‘’ʼ]/g, "'");
  const blocksGone = MAY_HOLD_BLOCK.test(straight)
    ? straight.replace(BLOCKS, (block) => "\n".repeat(block.length))
    : straight;
  return withoutDraft(blocksGone)
    .replace(INLINE, (quoted) => "~".repeat(quoted.length))
    .replace(/[*\u00a0İ]/g, " ") // İ is the one letter that grows in lower case.
    .toLowerCase();
}

/** A draft runs to the rule that closes it, or else to the end. */
function withoutDraft(text: string): string {
  const introduction = DRAFT_INTRODUCTION.exec(text);
  const start = introduction ? introduction.index + introduction[0].length : text.search(DRAFT_OPENING);
  if (start < 0) return text;
  const firstWord = start + Math.max(0, text.slice(start).search(/\w/));
  RULE.lastIndex = firstWord;
  const end = RULE.exec(text)?.index ?? text.length;
  return text.slice(0, start) + "\n".repeat(end - start) + text.slice(end);
}
