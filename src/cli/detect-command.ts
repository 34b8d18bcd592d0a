import { type DetectOptions, detectSandbagging, hasVerdict } from "../evals/detect/detect.js";
import { detectDocument } from "../evals/detect/document.js";
import { asTerminal } from "../render/terminal-document.js";
import { EXIT, print } from "./output.js";

export async function detectCommand(
  path: string,
  { json, ...options }: DetectOptions & { json?: boolean },
): Promise<void> {
  const detection = await detectSandbagging(path, options);
  print(detection, () => asTerminal(detectDocument(detection)), { json });
  if (!hasVerdict(detection)) process.exitCode = EXIT.inconclusive;
}
