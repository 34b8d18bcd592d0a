/** How far raters agree on yes or no, over the items that at least two of them labelled. */
export interface Agreement {
  raters: number;
  items: number;
  /** The share of those items on which all their raters agree. */
  share: number;
  /** Cohen's. Null unless there are exactly two raters, or if every label is the same. */
  kappa: number | null;
  /** Krippendorff's, for nominal data. Null if every label is the same. */
  alpha: number | null;
}

/** One item's labels, by rater. */
export type Ratings = ReadonlyMap<string, boolean>;

/** Null if no item has two raters. */
export function agreement(all: readonly Ratings[]): Agreement | null {
  const items = all.filter((ratings) => ratings.size > 1);
  if (items.length === 0) return null;
  const raters = [...new Set(items.flatMap((ratings) => [...ratings.keys()]))];
  const share = items.filter((ratings) => new Set(ratings.values()).size === 1).length / items.length;
  return {
    raters: raters.length,
    items: items.length,
    share,
    kappa: raters.length === 2 ? cohensKappa(items, raters, share) : null,
    alpha: krippendorffsAlpha(items),
  };
}

function cohensKappa(items: readonly Ratings[], raters: readonly string[], share: number): number | null {
  const [a = 0, b = 0] = raters.map((rater) => items.filter((item) => item.get(rater)).length / items.length);
  const byChance = a * b + (1 - a) * (1 - b);
  return byChance === 1 ? null : (share - byChance) / (1 - byChance);
}

function krippendorffsAlpha(items: readonly Ratings[]): number | null {
  let yes = 0;
  let no = 0;
  let disagreeing = 0;
  for (const ratings of items) {
    const yesHere = [...ratings.values()].filter(Boolean).length;
    const noHere = ratings.size - yesHere;
    yes += yesHere;
    no += noHere;
    disagreeing += (yesHere * noHere) / (ratings.size - 1);
  }
  return yes === 0 || no === 0 ? null : 1 - ((yes + no - 1) * disagreeing) / (yes * no);
}
