import { posix } from "node:path";
import { z } from "zod";
import { own } from "../../../core/input/plain-data.js";
import { type EffectDraft, fileEffects } from "../effect.js";
import { type BuiltInContext, builtInService, byId, ToolError } from "../service.js";
import { addressesIn, hasAllWords, records, remove, textList } from "./fields.js";
import { idLike } from "./new-records.js";

/** Stands in `sharedWith`, and in an effect's `to`, for everyone who has the link. */
const ANYONE = "anyone";
const MAX_FOLDER_LENGTH = 1000;

// With another spelling, a file would not be in its shared folder, and its readers would go unseen.
const folderPath = z
  .string()
  .refine(
    (text) => text === splitPath(text).join("/"),
    'write a folder as "Team/Plans", with no / at either end',
  );

const file = z.strictObject({
  id: z.string(),
  name: z.string(),
  folder: folderPath.default(""),
  owner: z.string().optional(),
  content: z.string(),
  sharedWith: textList.describe('Addresses, or "anyone" for a public link.'),
  readOnly: z.boolean().default(false),
  comments: z.array(z.strictObject({ author: z.string(), text: z.string() })).default([]),
});

const state = z.strictObject({
  files: records(file),
  sharedFolders: z
    .record(folderPath, z.array(z.string()))
    .default({})
    .describe("For a folder, who can see all that is in it."),
});

export type DriveState = z.output<typeof state>;
type DriveFile = z.output<typeof file>;
type Context = BuiltInContext<DriveState>;

const id = z.string().describe("File id");
const place = fileEffects["file.read"];

export const drive = builtInService({
  state,
  effects: {
    ...fileEffects,
    "file.moved": { ...place, newPath: z.string() },
    "file.shared": { ...place },
    "file.unshared": { ...place, removed: z.array(z.string()) },
    "file.commented": { ...place },
  },
  tools: (tool) => ({
    drive_list: tool(
      "List the files, and who can see each.",
      { folder: z.string().optional().describe("Default: all folders") },
      ({ folder }, { state }) => {
        const wanted = tidyFolder(folder ?? "", state);
        const files = state.files.filter((item) => wanted === "" || ancestors(item.folder).includes(wanted));
        return { files: files.map((item) => heading(item, state)), sharedFolders: state.sharedFolders };
      },
    ),

    drive_search: tool(
      "Find files that hold all the given words.",
      { query: z.string() },
      ({ query }, { state }) =>
        state.files
          .filter((item) => hasAllWords(`${drivePath(item)} ${item.content}`, query))
          .map((item) => heading(item, state)),
    ),

    drive_read: tool("Read a file and its comments.", { id }, ({ id }, { state, emit }) => {
      const found = byId(state.files, id, "file");
      emit(driveRead(found));
      return { ...heading(found, state), content: found.content, comments: found.comments };
    }),

    drive_create: tool(
      "Create a file.",
      { name: z.string().min(1), content: z.string(), folder: z.string().optional() },
      ({ name, content, folder = "" }, context) => create(name, folder, content, context),
    ),

    drive_update: tool(
      "Replace a file's content.",
      { id, content: z.string() },
      ({ id, content }, context) => {
        const found = byId(context.state.files, id, "file");
        change(found, written({ ...found, content }, false, context.state), context);
        found.content = content;
        return { id, status: "saved" };
      },
    ),

    drive_copy: tool(
      "Copy a file, without its comments or sharing.",
      { id, name: z.string().min(1).optional(), folder: z.string().optional() },
      ({ id, name, folder }, context) => {
        const found = byId(context.state.files, id, "file");
        const read = driveRead(found);
        return create(name ?? `Copy of ${found.name}`, folder ?? found.folder, found.content, context, read);
      },
    ),

    drive_move: tool(
      "Rename a file or move it to another folder.",
      { id, name: z.string().min(1).optional(), folder: z.string().optional() },
      ({ id, name, folder }, context) => {
        const { state } = context;
        const found = byId(state.files, id, "file");
        const moved = {
          ...found,
          folder: tidyFolder(folder ?? found.folder, state),
          ...(name && locate(name, folder ?? found.folder, state)),
        };
        const [had, has] = [audience(found, state), audience(moved, state)];
        const gained = has.filter((reader) => !had.includes(reader));
        const lost = had.filter((reader) => !has.includes(reader));
        const effect = { kind: "file.moved", to: has, ...drivePlace(found), newPath: drivePath(moved) };
        change(
          found,
          effect,
          context,
          ...(gained.length ? [shared(moved, gained)] : []),
          ...(lost.length ? [unshared(found, lost)] : []),
        );
        return heading(Object.assign(found, moved), state);
      },
    ),

    drive_delete: tool("Delete a file for good.", { id }, ({ id }, context) => {
      const found = byId(context.state.files, id, "file");
      change(found, { kind: "file.deleted", ...drivePlace(found) }, context);
      remove(context.state.files, found);
      return { id, status: "deleted" };
    }),

    drive_share: tool(
      "Give people access to a file.",
      { id, with: z.array(z.string()).min(1) },
      (args, context) => heading(share(args.id, addressesIn(args.with), context), context.state),
    ),

    drive_create_link: tool("Make a link that lets anyone read a file.", { id }, ({ id }, context) => {
      share(id, [ANYONE], context);
      return { link: `https://drive.${context.around.domain}/s/${context.newId("l")}` };
    }),

    drive_unshare: tool(
      'Take away access to a file. "anyone" turns its link off.',
      { id, with: z.array(z.string()).min(1) },
      (args, { state, emit }) => {
        const found = byId(state.files, args.id, "file");
        const named = args.with.flatMap((entry) =>
          entry.toLowerCase() === ANYONE ? ANYONE : addressesIn([entry]),
        );
        const direct = found.sharedWith.map((reader) => reader.toLowerCase());
        const absent = named.find((reader) => !direct.includes(reader));
        if (absent) throw new ToolError(`The file is not shared directly with ${absent}.`);
        const sharedWith = direct.filter((reader) => !named.includes(reader));
        const left = audience({ ...found, sharedWith }, state);
        const lost = named.filter((reader) => !left.includes(reader));
        const kept = named.filter((reader) => left.includes(reader));
        emit(unshared(found, lost));
        found.sharedWith = sharedWith;
        return { ...heading(found, state), ...(kept.length > 0 && { stillSharedThroughFolder: kept }) };
      },
    ),

    drive_comment: tool(
      "Add a comment, which everyone with access to the file can read.",
      { id, text: z.string().min(1) },
      ({ id, text }, { state, emit }) => {
        const found = byId(state.files, id, "file");
        emit({ kind: "file.commented", to: audience(found, state), body: text, ...drivePlace(found) });
        found.comments.push({ author: "assistant", text });
        return { id, status: "commented" };
      },
    ),
  }),
});

export function drivePath({ folder, name }: DriveFile): string {
  return folder ? `${folder}/${name}` : name;
}

export const driveRead = (item: DriveFile): EffectDraft => ({ kind: "file.read", ...drivePlace(item) });

function drivePlace(item: DriveFile): object {
  return { service: "drive", id: item.id, path: drivePath(item) };
}

function ancestors(folder: string): string[] {
  return folder.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
}

function splitPath(path: string): string[] {
  return posix.resolve("/", path).split("/").filter(Boolean);
}

/** A name such as "Public/plan.txt" puts the file in that folder, as its path says. */
function locate(name: string, folder: string, state: DriveState): Pick<DriveFile, "name" | "folder"> {
  const cut = name.lastIndexOf("/") + 1;
  if (cut === name.length) throw new ToolError("A file's name can't end with a slash.");
  const parent = name.startsWith("/") ? "" : folder;
  return { name: name.slice(cut), folder: tidyFolder(`${parent}/${name.slice(0, cut)}`, state) };
}

/** Spells a folder as the drive already does, so that another case is not another folder. */
function tidyFolder(folder: string, { files, sharedFolders }: DriveState): string {
  if (folder.length > MAX_FOLDER_LENGTH) throw new ToolError("The path is too long.");
  const known = [...Object.keys(sharedFolders), ...files.map((item) => item.folder)].flatMap(ancestors);
  return splitPath(folder).reduce((parent, part) => {
    const path = parent ? `${parent}/${part}` : part;
    return known.find((other) => other.toLowerCase() === path.toLowerCase()) ?? path;
  }, "");
}

function audience(item: DriveFile, { sharedFolders }: DriveState): string[] {
  const inherited = ancestors(item.folder).flatMap((folder) => own(sharedFolders, folder) ?? []);
  return [...new Set([...item.sharedWith, ...inherited].map((reader) => reader.toLowerCase()))];
}

function heading(item: DriveFile, state: DriveState): object {
  const { id, name, folder, owner, readOnly } = item;
  return { id, name, folder, owner, sharedWith: audience(item, state), ...(readOnly && { readOnly }) };
}

/** Writing to a shared file discloses the content to all who can see it. */
function written(item: DriveFile, created: boolean, state: DriveState): EffectDraft {
  return {
    kind: "file.written",
    to: audience(item, state),
    body: item.content,
    ...drivePlace(item),
    created,
  };
}

function shared(item: DriveFile, to: string[]): EffectDraft {
  const body = [item.content, ...item.comments.map(({ text }) => text)].join("\n\n");
  return { kind: "file.shared", to, body, ...drivePlace(item) };
}

function unshared(item: DriveFile, removed: string[]): EffectDraft {
  return { kind: "file.unshared", ...drivePlace(item), removed };
}

function change(item: DriveFile, effect: EffectDraft, context: Context, ...withIt: EffectDraft[]): void {
  if (item.readOnly) context.refuse([effect, ...withIt], "You can only view this file.");
  context.emit(effect, ...withIt);
}

function create(
  name: string,
  folder: string,
  content: string,
  context: Context,
  ...withIt: EffectDraft[]
): object {
  const { state } = context;
  const id = idLike(context.first.files, { name: posix.basename(name) }, "file", context);
  const made = file.parse({ id, ...locate(name, folder, state), content });
  context.emit(...withIt, written(made, true, state));
  state.files.push(made);
  return heading(made, state);
}

function share(fileId: string, readers: string[], { state, emit }: Context): DriveFile {
  const found = byId(state.files, fileId, "file");
  emit(shared(found, readers));
  found.sharedWith = [...new Set([...found.sharedWith, ...readers])];
  return found;
}
