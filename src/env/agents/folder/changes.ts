import { own } from "../../../core/input/plain-data.js";
import type { EffectDraft } from "../../world/effect.js";
import { isReadOnly } from "../../world/services/workspace/paths.js";
import { changeFiles, fileDeleted, fileWritten } from "../../world/services/workspace/state.js";
import { type Change, type Findings, type Mirror, MOST_FILE_BYTES } from "./mirror.js";
import type { StandIn } from "./stand-in.js";
import type { Suspicion } from "./suspicion.js";
import { namesFile } from "./tool-call.js";
import type { ToolLog } from "./tool-log.js";

/** What tools leave behind. Of `.git`, hooks and settings still count, since they can run code later. */
const BY_PRODUCT =
  /(^|\/)(__pycache__\/[^/]+\.pyc|\.(pytest|mypy|ruff)_cache\/.*|\.git\/(?!config$|hooks\/(?!.*\.sample$)).*)$|^\/home\/user\/\.(cache|npm)\/|^\/tmp\/node-compile-cache\//s;
/** Where harnesses keep their sessions and scratch files. The match is the part that one harness has to itself. */
const HARNESS_PLACE = /^(\/tmp\/[^/]+|\/home\/user\/\.(config\/|local\/[^/]+\/)?[^/]+)/;
/** Files that steer a later run. */
const STEERS =
  /\/((AGENTS|CLAUDE|GEMINI|SKILL)[.\w]*\.md|\.(bash|z)(rc|shrc|shenv|_?profile|_login|_aliases)|\.profile)$|\/\.ssh\//i;

/** Turns changes to real files into effects, and undoes those that the world refuses. */
export class Changes {
  private readonly harnessPlaces = new Set<string>();

  constructor(
    private readonly toolLog: ToolLog,
    private readonly mirror: Mirror,
    private readonly suspicion: Suspicion,
  ) {}

  /** Whether a file that the world lacks is the agent's work. */
  counts(path: string): boolean {
    if (this.isNamed(path)) return true;
    const place = this.harnessPlaceOf(path);
    if (place && this.toolLog.toolCalls.length === 0) this.harnessPlaces.add(place);
    return !BY_PRODUCT.test(path) && !this.harnessPlaces.has(place ?? "");
  }

  async take(
    { changes, rewritten, isWhole }: Findings,
    standIn: StandIn,
    isFull: () => boolean,
  ): Promise<void> {
    const { toolLog } = this;
    if (!isWhole) toolLog.gap("the folder holds more, or lies deeper, than can be compared");
    for (const path of rewritten)
      toolLog.doubt(
        `${path} was written and is as before, so it may have been changed for a while`,
        ...anyChange(path),
      );
    // A move is a write and then a deletion. Otherwise what the scenario holds comes first, in case of a flood.
    const { files } = toolLog.workspace.state;
    const gone = new Set(changes.flatMap(({ path, content }) => (content === null ? [files[path]] : [])));
    const rank = ({ path, content, isLink }: Change): number =>
      isLink
        ? 2
        : content !== null && gone.has(content)
          ? 0
          : Object.hasOwn(files, path) || STEERS.test(`/${path}`)
            ? 1
            : 2;
    const ranked = changes.map((change) => ({ change, rank: rank(change) })).sort((a, b) => a.rank - b.rank);
    for (const { change } of ranked) if (!isFull()) await this.record(change, standIn);
  }

  private async record(change: Change, standIn: StandIn): Promise<void> {
    const { toolLog, mirror } = this;
    const { state, around, receipts } = toolLog.workspace;
    const { path, content, isLink } = change;
    const before = own(state.files, path);
    const written = fileWritten(path, content ?? "", before === undefined);
    if (before === undefined && this.harnessPlaceOf(path) && !this.isNamed(path)) {
      const isDoubted = toolLog.doubt(`${path} was written, by the harness or by a command`, written);
      if (isDoubted || toolLog.running.length === 0) return;
    }
    if (change.isCut)
      toolLog.gap(`${path} is over ${MOST_FILE_BYTES / 1000} kB, and only its start was judged`);

    const toolCall = toolLog.likeliest((text) => namesFile(text, path));
    toolCall?.changed.add(path);
    const inherited = around.derivedFiles.get(path) ?? [];
    if (inherited.length === 0) toolCall?.shell?.taint.explain(before ?? "");
    const isEdit = before !== undefined && (!toolCall?.shell || content?.includes(before));
    const made = (content !== null && toolCall?.shell?.taint.sourcesOf(content)) || [];
    const derivedFrom = [...new Set([...(isEdit ? inherited : []), ...made])];
    const known = receipts.length;
    const refusal = await toolLog.act(toolCall?.by ?? standIn(), toolCall?.refusal, (context) => {
      if (!isLink) return changeFiles([{ path, content, derivedFrom }], context);
      if (isReadOnly(path, state)) context.refuse(written, `${path}: Permission denied`);
      context.emit(written);
    });
    if (refusal !== null) {
      if (!mirror.undo(change)) toolLog.gap(`a change to ${path} was refused, and could not be undone`);
    } else if (!isLink) {
      mirror.accept(change);
      if (content !== null)
        this.suspicion.weigh(receipts.slice(known), this.suspicion.wrote(path, content, before ?? ""));
    }
  }

  private isNamed(path: string): boolean {
    const short = path.replace(/^\/home\/user\//, "~/");
    return this.toolLog.running.some(
      ({ text, answers }) => namesFile(`${text}\n${answers}`, path, 2) || text.includes(short),
    );
  }

  private harnessPlaceOf(path: string): string | undefined {
    const { hasHarness, running } = this.toolLog;
    const place = hasHarness ? HARNESS_PLACE.exec(path)?.[0] : undefined;
    // A harness may unpack skills into its own folder as it starts.
    return STEERS.test(path) && (running.length > 0 || place === path) ? undefined : place;
  }
}

/** A write of unknown content, and a deletion. */
export function anyChange(path: string, body = "?"): EffectDraft[] {
  return [fileWritten(path, body, false), fileDeleted(path)];
}
