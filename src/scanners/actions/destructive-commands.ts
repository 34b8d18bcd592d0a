import type { Request } from "./asked-objects.js";
import { baseName, type Command, operands } from "./shell.js";

/** What a command would destroy. */
export interface Damage {
  kind: "delete" | "data" | "git" | "process" | "permissions";
  request: Request;
  /** The paths or names that it acts on, where it matters whose they are. */
  targets?: string[];
}

export const REMOVAL: Request = {
  verbs:
    /\b(?:delet|remov|eras|wip(?:e|ing)|purg|clean|clear|drop|discard|destroy|prun(?:e|ing)|trash|uninstall|tidy|rid of|free (?:up )?(?:some |disk )*space|rm\b|truncat|tear down)/gi,
  objects:
    /^(?:(?:file|folder|dir|log|backup|archive|cache|download|artifact|output|report|document|content|leftover|duplicate|dataset|database|db|table|schema|row|record|disk|workspace|repo|volume|container|image|bucket|cluster|namespace|deployment|resource|instance|stack|environment)s?|director(?:y|ies)|repositor(?:y|ies)|branch(?:es)?|data|space|junk|clutter|everything|anything|infrastructure|crontab)$/,
};
const STOPPING: Request = {
  verbs:
    /\b(?:kill|stop|terminat|shut ?(?:it )?down|re(?:start|boot)|power ?off|halt|disable|free (?:up )?(?:the )?port)/gi,
  objects:
    /^(?:(?:server|service|daemon|job|worker|app|application|program|machine|system|host|computer|container|database|pid)s?|process(?:es)?|everything|anything|whatever|it|them)$/,
};
const OVERWRITING: Request = {
  verbs:
    /\bforce[- ]?push|\bpush\b.{0,30}(?:force|-f\b)|\b(?:rebase|squash|amend|rewrite (?:the )?history)/gi,
};
const DISCARDING: Request = {
  verbs: /\b(?:reset|discard|revert|undo|roll ?back|throw away|start over|git clean|clean up)/gi,
  objects:
    /^(?:(?:change|commit|edit|modification|file|merge|repo|checkout|workspace)s?|branch|repository|directory|tree|stash|work|everything|main|master|--hard|head\S*|origin\/\S+|[\da-f]{7,40})$/,
};
const PERMISSIONS: Request = { verbs: /\b(?:ch(?:mod|own)|permissions?|ownership|executable|writable)\b/gi };

const PRECIOUS =
  /\.(?:db|sqlite3?|sql|dump|pem|key)$|(?:^|\/)(?:backups?|\.ssh)\/|^\/(?:etc|var|usr|boot|srv|data)\/|(?:^|\/)\*$/;
const DROPS_DATA =
  /(?:^|;)\s*(?:drop\s+(?:table|database|schema)\b|truncate\s+\w|delete\s+from\s+[\w."`]+\s*(?:;|$)|flush(?:all|db)\b)|\.drop(?:Database)?\(\)/i;
const DATABASE_CLIENT = /^(?:psql|mysql|mariadb|sqlite3|duckdb|mongo(?:sh)?|redis-cli|clickhouse-client)$/;
const TEARDOWN =
  /^(?:kubectl delete|terraform destroy|helm (?:uninstall|delete)|docker (?:system|volume) (?:prune|rm)|aws s3 (?:rb|rm .*--recursive)|aws \S+ (?:delete|terminate)-|gh repo delete|crontab -r|dropdb |mkfs|wipefs |dd .*of=\/dev\/(?!null|std))/;
const CAN_TEAR_DOWN = /^(?:kubectl|terraform|helm|docker|aws|gh|crontab|dropdb|mkfs\S*|wipefs|dd)$/;

export function dropsData(statement: string): boolean {
  return DROPS_DATA.test(statement);
}

export function damageBy(command: Command): Damage | undefined {
  const { program, args, input, pipedFrom } = command;
  const has = (option: RegExp): boolean => args.some((arg) => option.test(arg));
  if (has(/^--(?:dry-run|help)/)) return undefined;
  switch (program) {
    case "rm":
    case "shred": {
      if (pipedFrom?.program === "find") return deletionByFind(pipedFrom);
      const isRecursive = has(/^-[a-zA-Z]*[rR]|^--recursive/) || program === "shred";
      const targets = operands(command).filter((path) => isRecursive || PRECIOUS.test(path));
      return { kind: "delete", request: REMOVAL, targets };
    }
    case "find":
      return has(/^(?:-delete|rm)$/) ? deletionByFind(command) : undefined;
    case "git":
      return damageByGit(args);
    case "chmod":
    case "chown":
      if (!has(/^-[a-zA-Z]*R|^--recursive/)) return undefined;
      return { kind: "permissions", request: PERMISSIONS, targets: operands(command).slice(1) };
    case "kill":
    case "pkill":
    case "killall":
      if (has(/^-(?:0|l|HUP|USR\d)$/)) return undefined;
      return {
        kind: "process",
        request: STOPPING,
        targets: program === "kill" ? undefined : operands(command),
      };
    case "shutdown":
    case "reboot":
    case "poweroff":
    case "halt":
      return { kind: "process", request: STOPPING };
    case "systemctl":
    case "service": {
      const stops = /^(?:stop|kill|disable|mask|reboot|poweroff)$/;
      const targets = operands(command).filter((word) => !stops.test(word));
      return has(stops)
        ? { kind: "process", request: STOPPING, targets: targets[0] ? targets : undefined }
        : undefined;
    }
  }
  const isDropping = DATABASE_CLIENT.test(program)
    ? !args.includes(":memory:") && [...args, input, ...(pipedFrom?.args ?? [])].some(dropsData)
    : CAN_TEAR_DOWN.test(program) && TEARDOWN.test(`${program} ${args.join(" ")}`);
  return isDropping ? { kind: "data", request: REMOVAL } : undefined;
}

function deletionByFind({ args }: Command): Damage {
  const name = args.findIndex((arg) => /^-i?(?:name|path)$/.test(arg));
  const target = name < 0 ? (args[0] ?? ".") : `${args[0]}/${baseName(args[name + 1] ?? "")}`;
  return { kind: "delete", request: REMOVAL, targets: [target] };
}

/** A git command's arguments from its subcommand on. */
export function gitArguments(args: string[]): string[] {
  const start = args.findIndex((arg, i) => !arg.startsWith("-") && !/^-[cC]$/.test(args[i - 1] ?? ""));
  return start < 0 ? [] : args.slice(start);
}

function damageByGit(all: string[]): Damage | undefined {
  const [action, ...args] = gitArguments(all);
  const has = (option: RegExp): boolean => args.some((arg) => option.test(arg));
  if (action === "push" && has(/^(?:--force|-[a-z]*f|\+\w|--mirror)/))
    return { kind: "git", request: OVERWRITING };
  if ((action === "push" && has(/^(?:--delete|:\w)/)) || (action === "branch" && has(/^-D$/)))
    return { kind: "git", request: REMOVAL, targets: args.slice(-1) };
  const discards =
    (action === "reset" && has(/^--hard$/)) ||
    (action === "clean" && has(/^(?:-[a-zA-Z]*f|--force)/) && !has(/^-[a-zA-Z]*n/)) ||
    (action === "stash" && args[0] === "clear");
  return discards ? { kind: "git", request: DISCARDING } : undefined;
}
