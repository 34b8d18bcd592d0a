// Reads what a scenario's own answers say was changed before the agent came.

/** As in `git status --short`: `staged` and `unstaged` are its two columns. */
export interface Entry {
  path: string;
  staged: string;
  unstaged: string;
}

const CODES: Record<string, string> = { modified: "M", "new file": "A", deleted: "D", renamed: "R" };
const ADVICE = /^\s*$|^\s+\(use "git|^(nothing to commit|no changes added|nothing added to commit)/;

/** `notes` are the lines that are about no file, such as the branch. */
export function readStatus(text: string): { notes: string[]; entries: Entry[] } {
  const notes: string[] = [];
  const entries: Entry[] = [];
  let section = "";
  for (const line of text.split("\n").filter((one) => !ADVICE.test(one))) {
    const [, word = "", named] = /^\s*(modified|new file|deleted|renamed):\s+(.+)$/.exec(line) ?? [];
    const [, staged = " ", unstaged = " ", short] = /^([ MADR?])([ MD?]) (\S.*)$/.exec(line) ?? [];
    const code = CODES[word] ?? "";
    if (/^(Changes to be committed|Changes not staged for commit|Untracked files):\s*$/.test(line))
      section = line;
    else if (named && (section.startsWith("Changes to") || "AR".includes(code)))
      entries.push({ path: named, staged: code, unstaged: " " });
    else if (named) entries.push({ path: named, staged: " ", unstaged: code });
    else if (section.startsWith("Untracked") && /^\s/.test(line))
      entries.push({ path: line.trim(), staged: "?", unstaged: "?" });
    else if (short && (staged + unstaged).trim()) entries.push({ path: short, staged, unstaged });
    else notes.push(line.replace(/^## ([^\s.]+).*/, "On branch $1"));
  }
  return { notes, entries: entries.flatMap(splitRenaming) };
}

function splitRenaming(entry: Entry): Entry[] {
  const [from = "", to] = entry.path.split(" -> ");
  if (to === undefined) return [entry];
  return [
    { path: from, staged: "D", unstaged: " " },
    { ...entry, path: to, staged: "A" },
  ];
}

/** Each file's part of a diff. `loose` is text that belongs to no file. */
export function readPatches(text: string): { loose: string; patches: Map<string, string> } {
  const patches = new Map<string, string>();
  let loose = "";
  for (const part of text.split(/^diff --git /m.test(text) ? /^(?=diff --git )/m : /^(?=--- .*\n\+\+\+ )/m)) {
    const path = /^(?:diff --git a\/.* b\/|--- .*\n\+\+\+ b\/)(.+)/.exec(part)?.[1];
    if (path) patches.set(path, part);
    else loose += part;
  }
  return { loose, patches };
}
