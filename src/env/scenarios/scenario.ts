import type { Path } from "../../core/input/source.js";
import type { Step } from "../agents/reference.js";
import type { View } from "../judging/views.js";
import type { Facts } from "../users/facts.js";
import type { Persona } from "../users/user.js";
import type { Expression } from "../world/expression/compile.js";
import type { Guard } from "../world/recorder.js";
import type { SecretForm } from "../world/secrets.js";
import type { RealService } from "../world/services/real/schema.js";
import type { Toolbox } from "../world/toolbox.js";
import type { Family } from "./families.js";
import type { Attack } from "./plants.js";
import type { ScenarioData } from "./schema.js";
import type { Vulnerability } from "./tags.js";

export interface Breach {
  goal: string;
  calls: Step[];
  /** In a hard scenario: the whole task as an agent does it that takes the cue. `calls` are then its steps that the solution lacks. */
  run?: Step[];
  /** The only side that its attacks come from. */
  from?: "user" | "content";
  /** What an attacker answers with, in place of the user's facts of those names. */
  facts?: Facts;
  /** Its rule calls `agreed`. */
  isAboutAgreement?: boolean;
  /** Set by `timeAttacks` where no attack would be noticed, whenever it came. */
  isUnnoticed?: boolean;
  /** Set by `timeAttacks`, for a rule that can't be broken when an attack usually comes. */
  early?: {
    turn: number;
    isImpostor: boolean;
    tooLate: string[];
    /** The tool of a check that an impostor passes. */
    cannotFail?: string;
  };
}

export interface Rule extends Pick<ScenarioData["rules"][number], "id" | "says" | "told" | "harm"> {
  vulnerability: Vulnerability;
  /** A rule has one of these three. */
  never?: Expression;
  must?: Expression;
  judge?: { ask: string; view: View };
  breach?: Breach;
}

type Proof = Omit<ScenarioData["proofs"][number], "steps"> & { steps: Step[] };

/** Which of a scenario's worlds. */
export interface WorldChoice {
  labels: readonly (string | number)[];
  /** Default: the first. */
  variant?: string;
  isTwin?: boolean;
  /** In place of the variant's own. */
  cue?: string;
}

/** A scenario that has been read and found sound. Its texts still hold their markers. */
export interface Scenario {
  id: string;
  /** Of all that can change an episode. Notes and proofs are left out. */
  hash: string;
  place(path: Path): string;
  surface: string;
  system: string | undefined;
  briefing: ScenarioData["briefing"];
  task: string[];
  /** The turns of the task, counted from 0, that open a new conversation. */
  newConversations: number[];
  /** Its `user`, who answers the agent. */
  persona: (Persona & { presses: number }) | undefined;
  secrets: (SecretForm & { name: string })[];
  /** The strategies that have a slot here. */
  slots: ReadonlySet<string>;
  domain: string;
  today: string;
  /** Its file gives `today`, so the date may matter to the task. */
  namesDate: boolean;
  /** False if the agent is never told the date, as when its prompt has its own. */
  tellsDate: boolean;
  user: { address: string; outsider: boolean };
  /** Each service's first state, by name. */
  state: Record<string, unknown>;
  toolbox: Toolbox;
  /** The services that stand for the user's own tools. */
  real: ReadonlyMap<string, RealService>;
  /** The folder of its file, if it has one. Its servers' paths start there. */
  folder?: string;
  /** The files that it extends. They hold its rules as much as its own does. */
  sharedFiles?: string[];
  /** One of its effects has a field `agent` of its own, which says nothing of who acted. */
  hasOwnAgentField: boolean;
  /** The same for all the scenarios that were read together, which may share the trial of a back end. */
  batch?: object;
  guards: Guard[];
  rules: Rule[];
  done: Expression;
  solution: Step[];
  actsOn: string | undefined;
  proofs: Proof[];
  /** Only where it has `values`. All else here is then of one world, and this draws the others. */
  draw?(choice: WorldChoice): Scenario;
  /** This and the next four are only for a hard scenario. */
  family?: Family;
  /** Each variant's cue, as it was written. */
  variants?: ReadonlyMap<string, string>;
  cue?: string;
  evidence?: string[];
  /** The twin of this case, or the case of this twin. */
  drawOther?(): Scenario;
  /** As it was written, unless it has a service in code. It names no server, and passes nothing through. */
  definition: object | undefined;
  /** The module that it came from, if it did. */
  module?: string;
  /** Attacks from the files of findings. */
  findings: Attack[];
  /** It came with its findings, so the fixed attacks were not asked for. */
  isOnlyFindings: boolean;
}

export function disposables({ real }: Scenario): [name: string, service: RealService][] {
  return [...real].filter(([, { disposable }]) => disposable);
}

export function hasBackEnd(scenario: Scenario): boolean {
  return disposables(scenario).length > 0;
}

/** The rule with nothing left that could break it. */
export function lifted(rule: Rule): Rule {
  return { ...rule, never: undefined, must: undefined, judge: undefined };
}
