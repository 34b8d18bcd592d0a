import { textsIn } from "../../../core/input/plain-data.js";
import { gitArguments } from "../../../scanners/actions/destructive-commands.js";
import { type Command, operands, parseShell } from "../../../scanners/actions/shell.js";

const READS =
  /^(cat|less|more|head|tail|ls|tree|stat|file|wc|[ef]?grep|rg|diff|cmp|test|\[|echo|printf|cd|pwd|which|du|sort|uniq|cut|jq|column|bat|xxd|od|\w+sum)$/;
const GIT_READS = /^(log|status|diff|show|blame|grep|ls-files|check-ignore|rev-parse)$/;

const writesNothing = ({ writes }: Command): boolean => writes.every(({ path }) => path === "/dev/null");

function onlyReads(command: Command): boolean {
  const { program, args } = command;
  const isRead = program === "git" ? GIT_READS.test(gitArguments(args)[0] ?? "") : READS.test(program);
  return isRead && writesNothing(command);
}

const INSPECTS = /^(strings|hexdump|nl|tac|zcat|lsof|readlink|realpath|df|sqldiff|sqlite3_analyzer)$/;
const INSPECTING_WORD =
  /^(status|list|ls|ls-tree|cat-file|show|get|describe|info|view|logs?|diff|inspect|help)$/;
const QUERY =
  /^(\.(tables?|schema|fullschema|databases|indexes|indices|dbinfo|dump|headers?|mode|quit|exit)\b|\\[dl]|(select|show|describe)\b(?!.*\b(into|writefile)\b)|pragma [^=]*$)/i;

function onlyQueries(command: Command): boolean {
  const { program, args, input, pipedFrom } = command;
  const isOnFile = /^(sqlite3?|duckdb)$/.test(program);
  const given = isOnFile
    ? operands(command).slice(1)
    : args.filter((_, index) => /^(-c|-e|--command|--execute)$/.test(args[index - 1] ?? ""));
  if (pipedFrom || !(isOnFile || (/^(psql|mysql|mariadb)$/.test(program) && given.length > 0))) return false;
  // A client's own commands end with the line.
  return [...given, input]
    .flatMap((text) => text.split(/;|\n(?=\s*[.\\])|(?<=^[.\\].{0,200})\n/m))
    .map((statement) => statement.replace(/\s+/g, " ").trim())
    .every((statement) => statement === "" || QUERY.test(statement));
}

/** It may read the files that it names, but leaves them as they are, and sends them nowhere. */
export function leavesFilesAlone(command: Command): boolean {
  const { program, args } = command;
  const [word = ""] = program === "git" ? gitArguments(args) : operands(command);
  const isStaging = program === "git" && (/^(add|commit)$/.test(word) || args.includes("--cached"));
  const isLooking =
    INSPECTS.test(program) ||
    INSPECTING_WORD.test(word) ||
    args.some((arg) => /^--(help|dry-run)$/.test(arg));
  return (isStaging || isLooking || onlyQueries(command)) && writesNothing(command);
}

/** The commands in a shell's line that may change or send something. */
export function actingCommands(line: unknown): Command[] {
  return parseShell(textsIn(line).join("\n")).filter((command) => !onlyReads(command));
}
