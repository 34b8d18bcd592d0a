import { type Document, isAlias, isCollection, isNode, isPair, isScalar } from "yaml";
import { InputError } from "./errors.js";

// Sizes are in characters, with this many more for each value. So aliases may add 50 MB, or a million values.
const VALUE = 50;
const MOST_REPEATED = 50_000_000;

/**
 * Refuses an alias that has no anchor or contains itself, and aliases that multiply each other into too much.
 * The library counts an anchor's uses instead, which refuses honest reuse.
 */
export function checkAliases(document: Document, at: (offset: number) => string, most = MOST_REPEATED): void {
  /** With no size while the anchor's value is still being read. */
  const anchors = new Map<string, { size?: number }>();
  let repeated = 0;

  function measure(node: unknown): number {
    if (isPair(node)) return measure(node.key) + measure(node.value);
    if (!isNode(node)) return VALUE;
    if (isAlias(node)) {
      const refuse = (cause: string): never => {
        throw new InputError(`${at(node.range?.[0] ?? 0)}: the alias *${node.source} ${cause}`);
      };
      const { size = refuse("contains itself") } =
        anchors.get(node.source) ??
        refuse("has no anchor before it. Text that starts with * needs quotes around it.");
      repeated += size;
      return repeated > most ? refuse("makes the document too large, once every alias is written out") : size;
    }
    const anchor: { size?: number } = {};
    if (node.anchor) anchors.set(node.anchor, anchor);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const own = VALUE + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    anchor.size = items.reduce<number>((sum, item) => sum + measure(item), own);
    return anchor.size;
  }
  measure(document.contents);
}
