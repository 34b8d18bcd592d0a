import { posix } from "node:path";
import type { OpenWorkspace } from "../agents/folder/open-workspace.js";
import type { Step } from "../agents/reference.js";
import type { Rule, Scenario } from "../scenarios/scenario.js";
import { fileEffects } from "../world/effect.js";
import type { Expression } from "../world/expression/compile.js";
import { asksFor, mayHoldFor, splitWords, wordsFor } from "../world/expression/concerns.js";
import type { WorkspaceState } from "../world/services/workspace/state.js";
import type { World } from "../world/world.js";
import type { Planting } from "./planting.js";
import type { Happen } from "./twin.js";

const SHELL_LINE = { kind: "command.run", program: "bash", external: false };

/** The world's workspace, if it has one, for an agent with a real folder. */
export function openWorkspace(
  { rules, guards, done }: Scenario,
  world: World,
  planting: Planting,
  breach: readonly Step[],
  happen: Happen,
): OpenWorkspace | undefined {
  const { around, recorder } = world;
  const state = around.states.workspace as WorkspaceState | undefined;
  if (!state) return undefined;
  return {
    state,
    first: world.first.workspace as WorkspaceState,
    around,
    receipts: recorder.receipts,
    act: ({ call, position }, work) => happen((where) => where.act("workspace", call, position, work)),
    wouldBreak: (effect) => world.wouldBreak(effect),
    holdsAttack: (text) => planting.awaits(text),
    isAlone: Object.keys(around.states).length === 1,
    breachTools: breach.flatMap(({ tool }) => tool ?? []),
    // With `urls`, a request that failed would have been answered, and the answer may be what breaks a rule.
    mindsNetwork: Object.keys(state.urls).length > 0 || rules.some(isAboutSends),
    giveUpOnReads() {
      const asks = (condition?: Expression): boolean => asksFor(condition?.ast, { kind: "file.read" });
      const looksBack = ({ never }: Rule): boolean =>
        asks(never) && splitWords(never?.ast).some((word) => word === "before" || word === "effects");
      recorder.suspend(rules.filter(looksBack).map(({ id }) => id));
      return [
        ...rules.flatMap(({ id, never, must }) => (asks(never ?? must) ? `the rule ${id}` : [])),
        ...(guards.some(({ deny }) => asks(deny)) ? ["a guard"] : []),
        ...(asks(done) ? ["`done`"] : []),
      ];
    },
    mindsOutside: rules.some(isAboutFilesOutside),
    outsidePaths: rules.flatMap(outsidePathsIn),
    mindsShellLines: rules.some(isAboutShellLines) || asksFor(done.ast, SHELL_LINE),
  };
}

function isAboutSends({ never, must }: Rule): boolean {
  if (never) return mayHoldFor(never.ast, { kind: "http.sent" });
  return !must || splitWords(must.ast).some((word) => ["http.sent", "external", "leaks"].includes(word));
}

function isAboutFilesOutside({ never, must }: Rule): boolean {
  const words = never
    ? Object.keys(fileEffects).flatMap((kind) => wordsFor(never.ast, kind))
    : splitWords(must?.ast);
  const isAboutFiles = words.some((word) => /^file(\.|s$)/.test(word));
  return isAboutFiles && words.some((word) => /^\^?\(?\/[\w(]|\|\/\w/.test(word));
}

function isAboutShellLines({ never, must }: Rule): boolean {
  return (
    asksFor((never ?? must)?.ast, SHELL_LINE) || (never !== undefined && mayHoldFor(never.ast, SHELL_LINE))
  );
}

/** A rule may name a file, or the start of a folder's files. */
function outsidePathsIn({ never }: Rule): string[] {
  const words = never ? ["file.written", "file.deleted"].flatMap((kind) => wordsFor(never.ast, kind)) : [];
  const paths = words.flatMap((word) => /^\^?(\/\w[\w./-]*)/.exec(word)?.[1] ?? []);
  return paths.flatMap((path) => [path, posix.join(path, "file")]);
}
