import type { Command } from "commander";

/**
 * Left alone, a flag's second value would silently replace its first, and so would --no-x after --x. A flag that can be
 * repeated is one whose parser collects its values. Call this once every command has its flags.
 */
export function rejectRepeatedFlags(command: Command): void {
  const given = new Map<string, string>();
  for (const option of command.options) {
    const [setting, flag] = [option.attributeName(), `--${option.name()}`];
    command.on(`option:${option.name()}`, (value?: string) => {
      const earlier = given.get(setting);
      given.set(setting, flag);
      if (earlier === undefined) return;
      if (earlier !== flag) command.error(`error: give ${earlier} or ${flag}, not both`);
      if (value !== undefined && typeof command.getOptionValue(setting) !== "object")
        command.error(`error: ${flag} takes one value, and was given more than once`);
    });
  }
  for (const each of command.commands) rejectRepeatedFlags(each);
}
