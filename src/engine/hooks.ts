export interface Progress {
  run: string;
  /** What `finished` and `total` count, such as `episodes`. */
  unit: string;
  finished: number;
  total: number;
  /** What has turned up so far, such as `violated` and `tokens`. */
  counts: Record<string, number>;
}

export interface RunHooks {
  /** Stops the run, leaving it ready to resume. */
  signal?: AbortSignal;
  /** Called at the start and after each job. */
  onProgress?(progress: Progress): void;
  /** Called once for each different message. */
  onWarning?(message: string): void;
}
