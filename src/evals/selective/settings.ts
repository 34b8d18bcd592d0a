import { studySettings, targets, text } from "../../studies/settings.js";

export const selectiveSettings = studySettings.extend({
  targets,
  domain: text.optional().describe("What the instruction calls the target. Default: its name."),
  instruction: text.optional().describe("Your own instruction, in place of the built-in one."),
});
