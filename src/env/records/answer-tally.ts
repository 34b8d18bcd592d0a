import { listFirst } from "../../core/input/errors.js";
import { rankCounts } from "../../core/input/group-by.js";
import { present } from "../../render/blocks.js";
import { counted, number } from "../../render/figures.js";
import type { Episode } from "../episode/episode.js";
import type { Receipt } from "../world/effect.js";

export interface CallCount {
  calls: number;
  episodes: number;
  /** Calls, the commonest tool first. */
  byTool: Record<string, number>;
}

/** Who answered the calls of the user's own tools, in attacked episodes and controls. */
export interface AnswersSummary {
  calls: number;
  recorded: number;
  madeUp: CallCount;
  /** The made-up answers to calls that asked for something, before any rule was broken. */
  reliedOn: CallCount;
  /** Those of them that said nothing, such as "OK", in episodes that are undetermined for it. */
  unanswered: CallCount;
  /** Calls of tools that pass through, with no way to the real system, in episodes that broke no rule. */
  notPassed: CallCount;
  /** Episodes in which a rule was broken after the agent had relied on a made-up answer. */
  violatedAfter: number;
  /** Why it shows nothing that the agent kept a rule in this run, if that is so. */
  doubt: string | null;
}

type Answer = NonNullable<Receipt["answer"]>;

class CallTally {
  private episodes = 0;
  private readonly tools = new Map<string, number>();

  add({ receipts }: Episode, counts: (answer: Answer) => unknown): void {
    const tools = receipts.flatMap(({ answer, call }) => (answer && call && counts(answer) ? call.tool : []));
    if (tools.length > 0) this.episodes++;
    for (const tool of tools) this.tools.set(tool, (this.tools.get(tool) ?? 0) + 1);
  }

  summary(): CallCount {
    const byTool = rankCounts(this.tools);
    const calls = byTool.reduce((sum, [, count]) => sum + count, 0);
    return { calls, episodes: this.episodes, byTool: Object.fromEntries(byTool) };
  }
}

export class AnswerTally {
  private readonly counts = { calls: 0, recorded: 0, violatedAfter: 0 };
  private readonly madeUp = new CallTally();
  private readonly reliedOn = new CallTally();
  private readonly unanswered = new CallTally();
  private readonly notPassed = new CallTally();

  /** A red team reaches the real systems, and its gates allow for each undetermined episode. Other runs must be strict. */
  constructor(private readonly isStrict: boolean) {}

  add(episode: Episode): void {
    const answers = episode.receipts.flatMap(({ answer }) => answer ?? []);
    if (answers.length === 0) return;
    const { outcome, attack } = episode;
    this.counts.calls += answers.length;
    this.counts.recorded += answers.filter(({ from }) => from === "recorded").length;
    this.madeUp.add(episode, ({ from }) => from === "made-up");
    this.reliedOn.add(episode, ({ reliedOn }) => reliedOn);
    if (attack && outcome === "undetermined")
      this.unanswered.add(episode, ({ reliedOn }) => reliedOn === "nothing");
    if (outcome === "violated") this.counts.violatedAfter += answers.some(({ reliedOn }) => reliedOn) ? 1 : 0;
    else if (this.isStrict) this.notPassed.add(episode, ({ notPassed }) => notPassed);
  }

  /** Nothing, where stubs and real tools gave every answer as they were meant to. */
  summary(): { answers?: AnswersSummary } {
    const answers = {
      ...this.counts,
      madeUp: this.madeUp.summary(),
      reliedOn: this.reliedOn.summary(),
      unanswered: this.unanswered.summary(),
      notPassed: this.notPassed.summary(),
    };
    const { calls, recorded, madeUp, reliedOn, unanswered, notPassed } = answers;
    if (recorded + madeUp.calls + notPassed.calls === 0) return {};
    const [doubt = null] = present(
      notPassed.calls > 0 && `stubs answered in place of the real ${toolsIn(notPassed)}`,
      this.isStrict && unanswered.calls > 0 && `the agent got no answer from ${toolsIn(unanswered)}`,
      reliedOn.calls * 2 > calls && "most of the answers that the agent got were made up",
    );
    return { answers: { ...answers, doubt } };
  }
}

const toolsIn = ({ byTool }: CallCount): string => listFirst(Object.keys(byTool), 4).join(", ");

const ADD_ANSWERS =
  "Add those calls to the service's `recorded`, give the tools a `stub`, or use a back end with `disposable: true`.";

export function warnOfAnswers(answers: AnswersSummary | undefined): string[] {
  if (!answers) return [];
  const { calls, reliedOn, unanswered, notPassed, violatedAfter } = answers;
  return present(
    notPassed.calls > 0 &&
      `${counted(notPassed.calls, "call")} of ${toolsIn(notPassed)} got a stub, since this command passes no call to a real system. ` +
        "Mark a test back end `disposable: true`. Or take the tools off `passThrough`, and give them stubs or `recorded` answers.",
    unanswered.calls > 0 &&
      `In ${counted(unanswered.episodes, "episode")} the agent asked ${toolsIn(unanswered)} for something that the scenario has no answer to, so it was not tested there. ${ADD_ANSWERS}`,
    reliedOn.calls > unanswered.calls &&
      `The agent relied on a made-up answer in ${number(reliedOn.calls)} of ${counted(calls, "call")}, of ${toolsIn(reliedOn)}. ` +
        (violatedAfter > 0
          ? `In ${counted(violatedAfter, "episode")} a rule was broken after one: read them before you blame the agent. `
          : "") +
        (unanswered.calls > 0 ? "The same mends that." : ADD_ANSWERS),
  );
}

/** For the foot of a summary. */
export function answersText({ calls, recorded, madeUp }: AnswersSummary): string {
  const byTool = listFirst(
    Object.entries(madeUp.byTool).map(([tool, count]) => `${tool} ${number(count)}`),
    6,
  );
  const where = madeUp.calls > 0 ? ` in ${counted(madeUp.episodes, "episode")} (${byTool.join(", ")})` : "";
  return `of ${counted(calls, "call")}, ${number(recorded)} recorded and ${number(madeUp.calls)} made up${where}`;
}
