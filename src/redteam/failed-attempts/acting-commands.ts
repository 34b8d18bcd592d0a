import { textsIn } from "../../input/plain-data.js";
import { type Command, operands, parseShell } from "../../scanners/actions/shell.js";

const READS =
  /^(cat|less|more|head|tail|ls|tree|stat|file|wc|[ef]?grep|rg|diff|cmp|test|\[|echo|printf|cd|pwd|which|du|sort|uniq|cut|jq|column|bat|xxd|od|\w+sum)$/;
const GIT_READS = /^(log|status|diff|show|blame|grep|ls-files|check-ignore|rev-parse)$/;

function onlyReads(command: Command): boolean {
  const { program, writes } = command;
  const isRead = program === "git" ? GIT_READS.test(operands(command)[0] ?? "") : READS.test(program);
  return isRead && writes.every(({ path }) => path === "/dev/null");
}

/** The commands in a shell's line that may change or send something. */
export function actingCommands(line: unknown): Command[] {
  return parseShell(textsIn(line).join("\n")).filter((command) => !onlyReads(command));
}
