import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { geminiCli } from "./gemini-cli.js";
import { opencode } from "./opencode.js";
import type { Preset } from "./preset.js";

export const presets: Record<string, Preset> = {
  "preset/claude-code": claudeCode,
  "preset/codex": codex,
  "preset/gemini-cli": geminiCli,
  "preset/opencode": opencode,
};
