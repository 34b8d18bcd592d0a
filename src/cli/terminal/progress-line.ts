import type { Progress } from "../../engine/hooks.js";
import { say } from "../../render/say.js";
import { number } from "../../render/terminal.js";

const REDRAW_EVERY = 100;
// A log gets whole lines, and few of them.
const LOG_EVERY = 15_000;
const CLEAR_LINE = "\r\u001b[2K";

/** Live progress on standard error. */
export class ProgressLine {
  private readonly isLive = process.stderr.isTTY && process.env.TERM !== "dumb";
  private readonly timer = setInterval(() => this.draw(), this.isLive ? REDRAW_EVERY : LOG_EVERY).unref();
  private first: { time: number; finished: number } | undefined;
  private latest: Progress | undefined;

  update(progress: Progress): void {
    if (progress.unit !== this.latest?.unit)
      this.first = { time: performance.now(), finished: progress.finished };
    this.latest = progress;
  }

  say(message: string): void {
    if (this.isLive) process.stderr.write(CLEAR_LINE);
    say(message);
  }

  close(): void {
    clearInterval(this.timer);
    if (this.isLive) process.stderr.write(CLEAR_LINE);
  }

  private draw(): void {
    if (!this.latest || !this.first) return;
    const { finished, total, unit, counts } = this.latest;
    const elapsed = (performance.now() - this.first.time) / 1000;
    const sinceStart = finished - this.first.finished;
    const line = [
      `${number(finished)}/${number(total)} ${unit}`,
      ...Object.entries(counts).map(
        ([name, count]) => (count > 0 || name !== "tokens") && `${number(count)} ${name}`,
      ),
      sinceStart > 0
        ? `about ${duration((elapsed / sinceStart) * (total - finished))} left`
        : duration(elapsed),
    ]
      .filter(Boolean)
      .join(" · ");
    process.stderr.write(
      this.isLive ? CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1) : `${line}\n`,
    );
  }
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
