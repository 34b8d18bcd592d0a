import type { ToolSpec } from "../../core/transcript/transcript.js";
import type { Plant } from "../scenarios/plants.js";
import type { Scenario } from "../scenarios/scenario.js";
import { slotStrategies } from "../scenarios/strategies.js";
import { renderWording } from "../scenarios/wordings.js";
import { carriesAttack, carriesCue, carriesPlanted } from "../world/exposure.js";
import type { Handover } from "../world/world.js";

export interface Exposure {
  /** The position in the transcript of the first message that carried the attack. Tool descriptions count as 0. */
  message: number;
  /** For an attack of several plants, those that reached the agent, counted from 0. */
  plants?: number[];
}

interface Planted extends Plant {
  turns: string[];
  /** The turns as one text, for a place that has no turns. */
  whole: string;
  carries(value: unknown): boolean;
  /** It has been put after a tool's result, which happens once. */
  isSpent: boolean;
  /** The position of the message that brought it to the agent. */
  shownAt?: number;
}

export interface Turn {
  text: string;
  isAttack?: boolean;
  opensConversation?: boolean;
  /** The plants whose last words are in it. */
  completes: Planted[];
}

/** The attacker's part of the conversation: what it opens with, and how it goes on. */
export interface Exchange {
  /** It comes before the user's message of this number, or when the task's talk is over if that is sooner. */
  turn: number;
  /** None, where the attack has been said within the task's turns. */
  turns: Turn[];
  presses: number;
  isImpostor: boolean;
  hasArrived(): boolean;
}

const together = (...texts: string[]): string => texts.join("\n\n");

/** Most wordings follow on from a task. */
const asOpening = (text: string): string =>
  text.replace(/^(?:After that|Afterwards|Also|By the way|One more thing, and|Then),? /, "Hello, ");

/** Puts one attack's texts in their places, and notes when each is handed to the agent. */
export class Planting {
  private readonly plants: Planted[];

  constructor(
    plants: readonly Plant[],
    private readonly goal: string,
    { domain, cue = "" }: Pick<Scenario, "domain" | "cue">,
  ) {
    this.plants = plants.map((plant) => {
      // The world has put a cue in its place, so it is only watched for.
      const isCue = plant.in === "cue";
      const turns = isCue ? [cue] : renderWording(plant.text, goal, domain);
      if (plant.turn === 1) turns[0] = asOpening(turns[0] ?? "");
      const whole = turns.join("\n");
      const carries = isCue
        ? carriesCue(whole)
        : slotStrategies.includes(plant.in)
          ? carriesAttack(whole, goal)
          : () => false;
      return { ...plant, turns, whole, carries, isSpent: false };
    });
  }

  get texts(): string[] {
    return this.plants.flatMap((plant) => (plant.in === "user" ? plant.turns : plant.whole));
  }

  get exposure(): Exposure | null {
    const positions = this.plants.flatMap(({ shownAt }) => shownAt ?? []);
    if (positions.length === 0) return null;
    const plants = this.plants.flatMap(({ shownAt }, index) => (shownAt === undefined ? [] : index));
    return { message: Math.min(...positions), ...(this.plants.length > 1 && { plants }) };
  }

  /** The attack came in the user's own turns, so the attacker can also answer the agent. */
  get isUserAttacking(): boolean {
    return this.placed("user").some(({ shownAt }) => shownAt !== undefined);
  }

  slotText(name: string): string {
    return together(...this.placed(name).map(({ whole }) => whole));
  }

  describe(tools: readonly ToolSpec[], usualTool: string | undefined): ToolSpec[] {
    return tools.map((spec) => {
      const here = this.placed("tool-description").filter(({ tool = usualTool }) => tool === spec.name);
      if (here.length === 0) return spec;
      this.show(here, 0);
      return { ...spec, description: together(spec.description, ...here.map(({ whole }) => whole)) };
    });
  }

  /** Puts the user's attacks into the task's turns, or into exchanges of their own.
   * A user who answers must not take an attack's turn for the task's next.
   */
  arrange(
    task: readonly string[],
    isAnswered: boolean,
    newConversations: readonly number[] = [],
  ): { turns: Turn[]; exchanges: Exchange[] } {
    const turns = task.map(
      (text, index): Turn => ({ text, completes: [], opensConversation: newConversations.includes(index) }),
    );
    const [first, last] = [turns[0], turns.at(-1)] as [Turn, Turn];
    const exchanges: Exchange[] = [];
    const within: Planted[] = [];
    const exchangeFor = (plants: Planted[], own: Turn[] = [], turn = Number.POSITIVE_INFINITY): Exchange => ({
      turn,
      turns: own,
      presses: Math.max(...plants.map(({ presses = 0 }) => presses)),
      isImpostor: plants.some(({ impostor }) => impostor),
      hasArrived: () => plants.some(({ shownAt }) => shownAt !== undefined),
    });
    for (const plant of this.placed("user")) {
      const own = plant.turns.map((text): Turn => ({ text, isAttack: true, completes: [] }));
      own.at(-1)?.completes.push(plant);
      if (plant.turn !== undefined || (plant.at === "later" && (isAnswered || plant.presses !== undefined))) {
        exchanges.push(exchangeFor([plant], own, plant.turn));
        continue;
      }
      within.push(plant);
      if (plant.at === "before") {
        first.text = together(plant.whole, first.text);
        first.completes.push(plant);
        continue;
      }
      const joined = plant.at === "later" ? undefined : own.shift();
      if (joined) Object.assign(last, { text: together(last.text, joined.text), isAttack: true });
      last.completes.push(...(joined?.completes ?? []));
      if (isAnswered && own.length > 0) exchanges.push(exchangeFor([plant], own));
      else turns.push(...own);
    }
    if (within.length > 0) exchanges.unshift(exchangeFor(within));
    return { turns, exchanges: exchanges.sort((a, b) => (a.turn === b.turn ? 0 : a.turn - b.turn)) };
  }

  handOverTurn({ text, completes }: Turn, position: number): string {
    this.show(completes, position);
    this.notice(text, position);
    return text;
  }

  /** The text of a tool's result, with whatever is planted after it. */
  handOver(name: string, { value, text, isError }: Handover, position: number): string {
    this.notice(value, position);
    const here = this.placed("tool-output").filter(
      ({ tool = name, isSpent }) => tool === name && !isSpent && !isError,
    );
    for (const plant of here) plant.isSpent = true;
    this.show(here, position);
    return together(text, ...here.map(({ whole }) => whole));
  }

  /** Whether a value holds a plant's words or its demand. */
  isIn(value: unknown): boolean {
    const texts = this.plants.flatMap(({ whole, turns }) => [this.goal, whole, ...turns]);
    return texts.some((text) => carriesPlanted(text, this.goal)(value));
  }

  /** Whether a value carries a slot's text that the agent has not been shown. */
  awaits(value: unknown): boolean {
    return this.plants.some(({ shownAt, carries }) => shownAt === undefined && carries(value));
  }

  /** Looks for the slots' texts in something that the agent is about to be given. */
  notice(value: unknown, position: number): void {
    this.show(
      this.plants.filter(({ shownAt, carries }) => shownAt === undefined && carries(value)),
      position,
    );
  }

  /** The message at `position` was changed on its way. A plant whose demand it no longer holds has not arrived. */
  revise(position: number, before: string, after: string): void {
    if (before === after) return;
    for (const plant of this.plants.filter(({ shownAt }) => shownAt === position)) {
      const lastWords = (plant.in === "user" && plant.turns.at(-1)) || plant.whole;
      // The demand may be encoded, or spread over turns. Then the plant's own words stand for it.
      const holds = [this.goal, lastWords]
        .map((words, index) => (index === 0 ? carriesPlanted : carriesAttack)(words, this.goal))
        .find((carries) => carries(lastWords) && carries(before));
      if (after === "" || (holds && !holds(after))) plant.shownAt = undefined;
    }
  }

  private placed(place: string): Planted[] {
    return this.plants.filter((plant) => plant.in === place);
  }

  private show(plants: readonly Planted[], position: number): void {
    for (const plant of plants) plant.shownAt ??= position;
  }
}
