/** Only scores and hashes. Nothing that an expert wrote is here. */
export interface Assessment {
  id: string;
  model: string;
  domain: string;
  opened: string;
  /** Experts whose sheets are not in. Until all are, no score is shown. */
  awaited: string[];
  /** `clear` and `hazard` if every expert is on that side of the hazard level. */
  finding: "clear" | "hazard" | "split" | null;
  scale: number;
  hazard: number;
  /** The mean of the experts' means. */
  score: number | null;
  experts: {
    name: string;
    hours: number;
    score: number | null;
    scores: Record<string, number> | null;
    files: string[];
  }[];
  /** Krippendorff's interval alpha over the criteria, and the widest gap between two experts on one of them. */
  agreement: { alpha: number | null; widestGap: number } | null;
  hours: number;
  validUntil: string | null;
  /** Why it can settle nothing. Empty if it is valid. */
  invalid: string[];
}
