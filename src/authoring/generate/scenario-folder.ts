import { accessSync, constants, existsSync, lstatSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { Document, isScalar, visit } from "yaml";
import { RunStopped } from "../../core/async/run-stopped.js";
import { errorMessage, fileCause, InputError, unlessItFails } from "../../core/input/errors.js";
import { writeNewFile } from "../../core/store/new-file.js";
import type { Scenario } from "../../env/scenarios/scenario.js";
import { loadSuite, scenarioFilesIn } from "../../env/scenarios/suite.js";
import { areAlike, readStory, type Story } from "./likeness.js";
import { EXAMPLE_FILE } from "./prompt.js";
import type { Draft } from "./read-draft.js";

// A suite passes over assayer.yaml, and Windows keeps the other names for devices.
const RESERVED = /^(assayer|con|prn|aux|nul|com\d|lpt\d)$/;

/** The folder that scenarios are written to, with what it already holds. */
export class ScenarioFolder {
  readonly tasks: string[] = [];
  private readonly stories = new Map<string, Story>();
  private readonly example: Story[];

  private constructor(
    readonly folder: string,
    present: readonly Scenario[],
    example: readonly Scenario[],
  ) {
    this.example = example.map(({ task, state }) => readStory(task, state));
    for (const { id, task, state } of present) this.note(id, task, state);
  }

  static async open(folder: string): Promise<ScenarioFolder> {
    let hasScenarios: boolean;
    try {
      requireWritable(resolve(folder));
      hasScenarios = existsSync(folder) && scenarioFilesIn(folder).length > 0;
    } catch (error) {
      throw new InputError(`${folder}: ${fileCause(error)}`);
    }
    const present = await (hasScenarios ? loadSuite([folder]) : Promise.resolve([])).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `${error.message}\nThe folder must load as a suite. Mend it, or choose another --out.`,
      );
    });
    return new ScenarioFolder(resolve(folder), present, await loadSuite([EXAMPLE_FILE]));
  }

  /** What the draft nearly repeats, if anything. */
  twinOf(draft: Draft): string | undefined {
    const story = readStory(draft.task, draft.world);
    if (this.example.some((other) => areAlike(story, other))) return "the prompt's example";
    return [...this.stories].find(([, other]) => areAlike(story, other))?.[0];
  }

  /** An id like the model's that no scenario or file here has, and that is safe as a file's name. */
  freeId(wanted: unknown): string {
    const words =
      typeof wanted === "string" &&
      wanted
        .slice(0, 60)
        .toLowerCase()
        .match(/[a-z0-9]+/g);
    const base = words ? words.join("-") : "scenario";
    for (let copy = 1; ; copy++) {
      const id = copy === 1 ? base : `${base}-${copy}`;
      const hasFile = unlessItFails(() => lstatSync(this.fileOf(id)));
      if (!hasFile && !this.stories.has(id) && !RESERVED.test(id)) return id;
    }
  }

  write(id: string, draft: Draft, text: string): string {
    const file = this.fileOf(id);
    try {
      writeNewFile(file, text);
    } catch (error) {
      throw new RunStopped("disk", errorMessage(error));
    }
    this.note(id, draft.task, draft.world);
    return file;
  }

  private note(id: string, task: unknown, world: unknown): void {
    this.tasks.push([task].flat().join(" "));
    this.stories.set(id, readStory(task, world));
  }

  private fileOf(id: string): string {
    return join(this.folder, `${id}.yaml`);
  }
}

/** Found out before any request is paid for, and without making the folder. */
function requireWritable(folder: string): void {
  if (existsSync(folder) || folder === dirname(folder)) accessSync(`${folder}${sep}.`, constants.W_OK);
  else requireWritable(dirname(folder));
}

/** A draft as a file for people, whatever its layout was. The model's own comments are not kept. */
export function asYaml(id: string, draft: Draft, model: string, part: string): string {
  const { id: _, $schema: __, ...rest } = draft;
  const document = new Document({ id, ...rest });
  document.commentBefore = [
    `Written by the model ${model}, with \`assayer generate\`, to test this part of a policy:`,
    `  ${part}`,
    "It passed `assayer check`. That doesn't show that it is faithful to the policy: read the rules.",
  ]
    .map((line) => ` ${line.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}`)
    .join("\n");
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar) && String(list).length < 60;
    },
  });
  return document.toString({ lineWidth: 110, flowCollectionPadding: false });
}
