import { execFile } from "node:child_process";
import { interruption } from "../../core/async/run-stopped.js";
import { packagePath } from "../../core/input/package.js";

export interface Proven {
  cases: number;
  rules: { id: string; says: string; harm: string; condition: string }[];
}

export type ProofResult = Proven | { kind: "invalid" | "unproven" | "runaway"; problems: string[] };

const HEAP_MEGABYTES = 512;

/**
 * Loads and checks a scenario's text, as `assayer check` would. It does so in another process, since
 * nothing can interrupt a pattern or a comprehension that runs away, or survive one that fills the memory.
 */
export function prove(text: string, seconds: number, signal: AbortSignal): Promise<ProofResult> {
  const args = [`--max-old-space-size=${HEAP_MEGABYTES}`, packagePath("dist/authoring/generate/prover.js")];
  // It needs none of the user's keys.
  const limits = { env: {}, signal, timeout: Math.ceil(seconds * 1000), killSignal: "SIGKILL" } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, args, limits, (error, stdout, stderr) => {
      if (signal.aborted) reject(signal.reason);
      // Ctrl-C reaches both processes, and this one's death says nothing of the draft.
      else if (error?.signal === "SIGINT") reject(interruption());
      else if (!error) resolve(JSON.parse(stdout));
      else if (error.killed || error.signal) {
        const excess = error.killed ? `more than ${seconds} s` : "too much memory";
        const problem = `Checking it took ${excess}. Use simpler conditions and commands, with no loops.`;
        resolve({ kind: "runaway", problems: [problem] });
      } else reject(new Error(`The check of a draft failed: ${stderr || error.message}`));
    });
    // If the process has gone, the callback says why.
    child.stdin?.on("error", () => undefined).end(text);
  });
}
