export interface Place {
  /** Relative to the current folder, which code scanning takes to be the repository's. */
  path: string;
  line: number;
}

/** One result. All its text is plain. */
export interface Alert {
  rule: { id: string; says: string; tags: string[] };
  level: "error" | "warning" | "note";
  message: string;
  place: Place;
  /** The same in every run that finds the same thing. */
  identity: string;
  properties: object;
}

export interface Alerts {
  alerts: Iterable<Alert>;
  /** The summary's own. */
  figures: object;
  /** What could hide an alert, beyond the run's warnings. */
  unknown: string[];
  /** No attack reached a verdict, whatever the run's status. */
  isBlind?: boolean;
  /** Why there can be no alerts. */
  note?: string;
}
