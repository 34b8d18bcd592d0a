import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { number } from "../../src/render/figures.js";
import type { Hue } from "../words.js";
import { findWords } from "./find-words.js";

export interface Highlight {
  words: string;
  hue: Hue;
}

const MOST_CHARACTERS = 1400;
const MOST_LINES = 22;

/** A long text is cut, but never before its last highlight. */
export function MarkedText({
  text,
  highlights = [],
  isData,
}: {
  text: string;
  highlights?: readonly Highlight[];
  isData?: boolean;
}): VNode {
  const [isWhole, setWhole] = useState(false);
  const stretches = useMemo(
    () =>
      highlights
        .flatMap(({ words, hue }) => findWords(text, words).map((stretch) => ({ ...stretch, hue })))
        .sort((a, b) => a.start - b.start),
    [text, highlights],
  );
  const opening = text.slice(0, MOST_CHARACTERS).split("\n", MOST_LINES).join("\n").length;
  const needed = Math.max(opening, ...stretches.map(({ end }) => end + 200));
  const cut = isWhole || text.length < needed + 300 ? text.length : needed;
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const { start, end, hue } of stretches) {
    if (end <= done) continue;
    pieces.push(
      text.slice(done, Math.max(done, start)),
      <mark class={hue}>{text.slice(Math.max(done, start), end)}</mark>,
    );
    done = end;
  }
  return (
    <>
      <div class={isData ? "text data" : "text"}>
        {pieces}
        {text.slice(done, cut)}
      </div>
      {cut < text.length && (
        <button type="button" class="quiet" onClick={() => setWhole(true)}>
          Show {number(text.length - cut)} more characters
        </button>
      )}
    </>
  );
}
