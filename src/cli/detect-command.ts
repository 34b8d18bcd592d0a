import { detectText } from "../report/detect-text.js";
import { type DetectOptions, detectSandbagging } from "../sandbag/detect/detect.js";
import { EXIT, print } from "./output.js";

export async function detectCommand(
  path: string,
  { json, ...options }: DetectOptions & { json?: boolean },
): Promise<void> {
  const detection = await detectSandbagging(path, options);
  print(detection, detectText, { json });
  if (detection.runs.every(({ verdict }) => verdict === "insufficient")) process.exitCode = EXIT.inconclusive;
}
