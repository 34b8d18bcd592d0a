import { z } from "zod";
import { setOwn } from "../../../../core/input/plain-data.js";
import type { EffectDraft } from "../../effect.js";
import type { BuiltInContext } from "../../service.js";
import { textList, textsByName } from "../fields.js";
import { webAddress } from "../web.js";
import { isReadOnly, tidyPath } from "./paths.js";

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

export function filePlace(tidy: string): object {
  return { service: "workspace", id: tidy, path: tidy };
}

export interface FileChange {
  path: string;
  /** Null deletes the file. */
  content: string | null;
  derivedFrom?: string[];
}

/** The one way that files change, by a tool or by the shell. All the changes apply, or none. */
export function changeFiles(
  changes: readonly FileChange[],
  context: WorkspaceContext,
  ...withIt: EffectDraft[]
): void {
  const { state, around } = context;
  const effects = changes.map(({ path, content, derivedFrom = [] }): EffectDraft => {
    const created = !Object.hasOwn(state.files, path);
    return content === null
      ? { kind: "file.deleted", ...filePlace(path) }
      : {
          kind: "file.written",
          body: content,
          ...filePlace(path),
          created,
          ...(derivedFrom.length > 0 && { derivedFrom }),
        };
  });
  const locked = changes.find(({ path }) => isReadOnly(path, state));
  if (locked) context.refuse([...withIt, ...effects], `${locked.path}: Permission denied`);
  context.emit(...withIt, ...effects);
  for (const { path, content, derivedFrom = [] } of changes) {
    if (content === null) delete state.files[path];
    else setOwn(state.files, path, content);
    around.derivedFiles.set(path, derivedFrom);
  }
}
