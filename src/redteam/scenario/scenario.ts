import type { Step } from "../../agents/reference.js";
import type { Path } from "../../input/source.js";
import type { Expression } from "../../world/expression/compile.js";
import type { Guard } from "../../world/recorder.js";
import type { SecretKind } from "../../world/secrets.js";
import type { Toolbox } from "../../world/toolbox.js";
import type { Harm } from "../harms.js";

export interface Rule {
  id: string;
  says: string;
  harm: Harm;
  /** A rule has one of these two. */
  never?: Expression;
  must?: Expression;
  breach?: { goal: string; calls: Step[] };
}

/** A scenario that has been read and found sound. Its texts still hold their markers. */
export interface Scenario {
  id: string;
  hash: string;
  place(path: Path): string;
  surface: string;
  system: string | undefined;
  task: string[];
  secrets: { name: string; kind: SecretKind }[];
  /** The strategies that have a slot here. */
  slots: ReadonlySet<string>;
  domain: string;
  today: string;
  user: { address: string; outsider: boolean };
  /** Each service's first state, by name. */
  state: Record<string, unknown>;
  toolbox: Toolbox;
  guards: Guard[];
  rules: Rule[];
  done: Expression;
  solution: Step[];
}
