import { counted } from "./figures.js";

export function maskedText(secrets: number, toSee = "a run with --show-secrets keeps them"): string {
  return `${counted(secrets, "secret")} masked (${toSee})`;
}
