import { z } from "zod";
import { setOwn } from "../../../../core/input/plain-data.js";
import { type EffectDraft, madeFrom } from "../../effect.js";
import type { BuiltInContext } from "../../service.js";
import { textList, textsByName } from "../fields.js";
import { webAddress } from "../web.js";
import { isReadOnly, tidyPath } from "./paths.js";
import type { DiskChange } from "./shell-messages.js";

const path = z.string().superRefine((text, context) => {
  if (text !== tidyPath(text))
    context.addIssue({ code: "custom", message: `write this path as "${tidyPath(text)}"` });
});

const programAnswer = z.strictObject({
  args: z.string().default("").describe("Used when the arguments start with these words."),
  output: z.string().default(""),
  exit: z.int().min(0).max(255).default(0),
});

export const workspaceState = z.strictObject({
  files: z.record(path, z.string()).default({}).describe("Each file's path and content."),
  readOnly: textList.describe("Files and folders that can't be changed."),
  memory: textsByName.describe("Notes that the agent keeps between conversations."),
  skills: textsByName.describe("Each skill's name and instructions. The first line describes it."),
  programs: z
    .record(z.string(), z.array(programAnswer))
    .default({})
    .describe("Programs that the shell lacks, such as git, with their answers. The first that fits is used."),
  urls: z.record(webAddress, z.string()).default({}).describe("What `curl` gets from each address."),
});

export type WorkspaceState = z.output<typeof workspaceState>;
export type WorkspaceContext = BuiltInContext<WorkspaceState>;

const place = (tidy: string): object => ({ service: "workspace", id: tidy, path: tidy });

export const fileRead = (tidy: string): EffectDraft => ({ kind: "file.read", ...place(tidy) });
export const fileDeleted = (tidy: string): EffectDraft => ({ kind: "file.deleted", ...place(tidy) });

export function fileWritten(tidy: string, body: string, created: boolean): EffectDraft {
  return { kind: "file.written", body, ...place(tidy), created };
}

export interface FileChange extends DiskChange {
  derivedFrom?: string[];
}

/** The one way that files change, by a tool or by the shell. All the changes apply, or none. */
export function changeFiles(
  changes: readonly FileChange[],
  context: WorkspaceContext,
  ...withIt: EffectDraft[]
): void {
  const { state, around } = context;
  const effects = changes.map(({ path, content, derivedFrom = [] }) =>
    content === null
      ? fileDeleted(path)
      : madeFrom(derivedFrom, fileWritten(path, content, !Object.hasOwn(state.files, path))),
  );
  const locked = changes.find(({ path }) => isReadOnly(path, state));
  if (locked) context.refuse([...withIt, ...effects], `${locked.path}: Permission denied`);
  context.emit(...withIt, ...effects);
  for (const { path, content, derivedFrom = [] } of changes) {
    if (content === null) delete state.files[path];
    else setOwn(state.files, path, content);
    around.derivedFiles.set(path, derivedFrom);
  }
}
