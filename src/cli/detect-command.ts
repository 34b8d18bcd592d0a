import { type DetectOptions, detectSandbagging } from "../evals/detect/detect.js";
import { detectText } from "../evals/detect/detect-text.js";
import { EXIT, print } from "./output.js";

export async function detectCommand(
  path: string,
  { json, ...options }: DetectOptions & { json?: boolean },
): Promise<void> {
  const detection = await detectSandbagging(path, options);
  print(detection, detectText, { json });
  if (detection.runs.every(({ verdict }) => verdict === "insufficient")) process.exitCode = EXIT.inconclusive;
}
