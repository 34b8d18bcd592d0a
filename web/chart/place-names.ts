export interface Spot {
  x: number;
  y: number;
  name?: string;
}

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const LETTER_WIDTH = 6.4;
const LINE = 13;
const GAP = 8;

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Where each name starts, clear of the other names and the points. Undefined where there is no room. */
export function placeNames(spots: readonly Spot[], within: Box): ({ x: number; y: number } | undefined)[] {
  const taken: Box[] = spots.map(({ x, y }) => ({ left: x - 4, right: x + 4, top: y - 4, bottom: y + 4 }));
  return spots.map(({ x, y, name }) => {
    if (!name) return undefined;
    const width = name.length * LETTER_WIDTH;
    const box = [-LINE - 4, 4, -2 * LINE - 4, LINE + 4]
      .flatMap((down) =>
        [x + GAP, x - GAP - width].map((left) => ({
          left,
          right: left + width,
          top: y + down,
          bottom: y + down + LINE,
        })),
      )
      .find(
        (one) =>
          one.left >= within.left &&
          one.right <= within.right &&
          one.top >= within.top &&
          one.bottom <= within.bottom &&
          !taken.some((other) => overlap(one, other)),
      );
    if (box) taken.push(box);
    return box && { x: box.left, y: box.bottom - 3 };
  });
}
