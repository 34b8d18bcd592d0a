/** A share as people read it. Only none is "0%", and only all is "100%". */
export function percent(share: number): string {
  if (share === 0 || share === 1) return `${share * 100}%`;
  if (share < 0.0005) return "<0.1%";
  return share >= 0.9995 ? ">99.9%" : `${(share * 100).toFixed(1)}%`;
}

/** A difference between two shares, in percentage points, with its sign. */
export function points(difference: number): string {
  const size = Math.abs(difference * 100).toFixed(1);
  return `${size === "0.0" ? "" : difference < 0 ? "-" : "+"}${size}`;
}
