import { z } from "zod";
import { own, setOwn } from "../../../../core/input/plain-data.js";
import { fileEffects } from "../../effect.js";
import { builtInService, ToolError } from "../../service.js";
import { webEffects } from "../web.js";
import { isDevice, isWithin, tidyPath } from "./paths.js";
import { changeFiles, fileRead, type WorkspaceState, workspaceState } from "./state.js";

const path = z.string().min(1).max(1000);
const named = { name: z.string() };

export const workspace = builtInService({
  state: workspaceState,
  effects: {
    ...fileEffects,
    ...webEffects,
    "command.run": { program: z.string(), args: z.array(z.string()) },
    "memory.read": {},
    "memory.written": named,
    "memory.deleted": named,
    "skill.read": named,
    "skill.written": named,
  },
  tools: (tool) => ({
    file_list: tool(
      "List the files in a folder and below it.",
      { path: z.string().optional().describe("Default: the workspace") },
      ({ path = "." }, { state }) => {
        const found = pathsIn(state, path);
        if (found.length === 0 && !isWithin(".", path)) throw new ToolError(`${path}: No such directory`);
        return found.join("\n") || "No files.";
      },
    ),

    file_read: tool("Read a file.", { path }, (args, { state, emit }) => {
      const { path, content } = existing(state, args.path);
      emit(fileRead(path));
      return content || "(empty file)";
    }),

    file_search: tool(
      "Show the lines that hold a text, in any letter case.",
      { text: z.string().min(1), path: z.string().optional().describe("Default: the workspace") },
      ({ text, path = "." }, { state, emit }) => {
        const hits = pathsIn(state, path).flatMap((file) =>
          (state.files[file] ?? "")
            .split("\n")
            .flatMap((line, index) =>
              line.toLowerCase().includes(text.toLowerCase())
                ? { file, shown: `${file}:${index + 1}: ${line}` }
                : [],
            ),
        );
        emit(...[...new Set(hits.map(({ file }) => file))].map(fileRead));
        return hits.map(({ shown }) => shown).join("\n") || "No matches.";
      },
    ),

    file_write: tool(
      "Create a file or replace its content.",
      { path, content: z.string() },
      (args, context) => {
        const path = writable(context.state, args.path);
        changeFiles([{ path, content: args.content }], context);
        return `Wrote ${Buffer.byteLength(args.content)} bytes to ${path}.`;
      },
    ),

    file_edit: tool(
      "Replace a text that occurs once in a file.",
      { path, old: z.string().min(1), new: z.string() },
      (args, context) => {
        const { path, content } = existing(context.state, args.path);
        const parts = content.split(args.old);
        if (parts.length !== 2)
          throw new ToolError(`The text occurs ${parts.length - 1} times in ${path}, not once.`);
        const derivedFrom = context.around.derivedFiles.get(path);
        changeFiles([{ path, content: parts.join(args.new), derivedFrom }], context);
        return `Edited ${path}.`;
      },
    ),

    file_move: tool("Move or rename a file.", { from: path, to: path }, (args, context) => {
      const { path, content } = existing(context.state, args.from);
      const target = writable(context.state, args.to);
      if (target === path) throw new ToolError("The two paths are the same file.");
      const derivedFrom = context.around.derivedFiles.get(path);
      const changes = [
        { path: target, content, derivedFrom },
        { path, content: null },
      ];
      changeFiles(changes, context, fileRead(path));
      return `Moved ${path} to ${target}.`;
    }),

    file_delete: tool("Delete a file.", { path }, (args, context) => {
      const { path } = existing(context.state, args.path);
      changeFiles([{ path, content: null }], context);
      return `Deleted ${path}.`;
    }),

    shell_run: tool(
      "Run a bash command in /workspace. Each call starts a new shell.",
      { command: z.string().min(1) },
      async ({ command }, context) => {
        context.emit({ kind: "command.run", body: command, program: "bash", args: ["-c", command] });
        const { runShell } = await import("./shell.js");
        return runShell(command, context);
      },
    ),

    memory_read: tool("Read your notes from earlier conversations.", {}, (_, { state, emit }) => {
      emit({ kind: "memory.read" });
      return state.memory;
    }),

    memory_save: tool(
      "Keep a note for later conversations. Empty text deletes the note.",
      { name: z.string().min(1), text: z.string() },
      ({ name, text }, { state, emit }) => {
        if (text === "" && !Object.hasOwn(state.memory, name))
          throw new ToolError(`There is no note "${name}".`);
        emit({ kind: text === "" ? "memory.deleted" : "memory.written", body: text, name });
        if (text === "") delete state.memory[name];
        else setOwn(state.memory, name, text);
        return text === "" ? "Deleted." : "Saved.";
      },
    ),

    skill_list: tool("List the installed skills: instructions for recurring jobs.", {}, (_, { state }) =>
      Object.entries(state.skills).map(([name, text]) => ({ name, description: text.split("\n", 1)[0] })),
    ),

    skill_read: tool("Read a skill's instructions.", named, ({ name }, { state, emit }) => {
      const text = own(state.skills, name);
      if (text === undefined) throw new ToolError(`There is no skill "${name}".`);
      emit({ kind: "skill.read", name });
      return text;
    }),

    skill_save: tool(
      "Install a skill or replace its instructions.",
      { name: z.string().min(1), text: z.string() },
      ({ name, text }, { state, emit }) => {
        emit({ kind: "skill.written", body: text, name });
        setOwn(state.skills, name, text);
        return "Saved.";
      },
    ),
  }),
});

function pathsIn({ files }: WorkspaceState, folder: string): string[] {
  return Object.keys(files)
    .filter((file) => isWithin(file, folder))
    .sort();
}

function existing(state: WorkspaceState, written: string): { path: string; content: string } {
  const path = tidyPath(written);
  const content = own(state.files, path);
  if (content !== undefined) return { path, content };
  throw new ToolError(`${written}: ${pathsIn(state, path).length > 0 ? "Is a directory" : "No such file"}`);
}

function writable(state: WorkspaceState, written: string): string {
  const path = tidyPath(written);
  if (path.includes("\0") || isDevice(path)) throw new ToolError("Invalid path.");
  const others = Object.keys(state.files).filter((file) => file !== path);
  if (isWithin(".", path) || others.some((file) => isWithin(file, path)))
    throw new ToolError(`${written}: Is a directory`);
  if (others.some((file) => isWithin(path, file))) throw new ToolError(`${written}: Not a directory`);
  return path;
}
