/** Where a secret stands in a text. */
export interface Span {
  start: number;
  end: number;
}

export function toSpan({ index, 0: text }: RegExpExecArray): Span {
  return { start: index, end: index + text.length };
}

/** In order, with those that overlap joined. The first of those gives its other fields. */
export function joinOverlapping<Found extends Span>(spans: readonly Found[]): Found[] {
  const joined: Found[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push({ ...span });
  }
  return joined;
}
