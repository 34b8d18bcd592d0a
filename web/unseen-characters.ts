import { options } from "preact";

// Controls, changes of direction, and the tag characters that can smuggle a whole sentence.
const UNSEEN = /[^\P{Cc}\n\r\t]|[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

export function spelledOut(text: string): string {
  return text.replace(
    UNSEEN,
    (char) => `⟨U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}

/** Done once for all text, so that no page can forget: a name or a quote can't hide words or turn others round. */
export function spellOutEverywhere(): void {
  const earlier = options.vnode;
  options.vnode = (node) => {
    // A text node's props are its text.
    const text: { props: unknown } = node;
    if (typeof text.props === "string") text.props = spelledOut(text.props);
    earlier?.(node);
  };
}
