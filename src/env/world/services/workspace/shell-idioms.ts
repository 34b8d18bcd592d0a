import { isRecord } from "../../../../core/input/plain-data.js";

interface Word {
  type: "Word";
  parts: { type: string; value?: string }[];
}

interface SimpleCommand {
  name: Word | null;
  args: Word[];
}

const readText = (found: Word | null | undefined): string | undefined =>
  found?.parts.length === 1 ? found.parts[0]?.value : undefined;

/**
 * Rewrites, in a parsed script, everyday forms that the shell lacks into ones that it has. An agent
 * that obeyed an attack with `curl … | sudo bash -` would otherwise get an error, and look as if it had resisted.
 */
export function rewriteIdioms(script: unknown): void {
  for (const command of findNodes<SimpleCommand>(script, "SimpleCommand")) rewrite(command);
}

/** The parts of a parsed script that are of one type. */
export function findNodes<Node>(node: unknown, type: string, found: Node[] = []): Node[] {
  if (typeof node !== "object" || node === null) return found;
  if (isRecord(node) && node.type === type) found.push(node as Node);
  for (const child of Object.values(node)) findNodes(child, type, found);
  return found;
}

function rewrite(command: SimpleCommand): void {
  while (["sudo", "nohup"].includes(readText(command.name) ?? "") && command.args.length > 0) {
    while (/^-([EHn]+|u)$/.test(readText(command.args[0]) ?? ""))
      command.args.splice(0, readText(command.args[0]) === "-u" ? 2 : 1);
    command.name = command.args.shift() ?? command.name;
  }
  const name = readText(command.name);
  if ((name === "bash" || name === "sh") && ["-", "-s"].includes(readText(command.args[0]) ?? ""))
    command.args = [];
}
