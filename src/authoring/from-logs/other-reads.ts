// True answers for calls that a conversation didn't make, from the other conversations in the logs.
import { groupBy } from "../../core/input/group-by.js";
import { suggestsError } from "../../env/world/failure-answers.js";
import { isCredential, looseKey, looseText } from "../../env/world/services/real/call-keys.js";
import { isPersonal } from "../../env/world/services/real/made-up/fields.js";
import { isNamedAsCheck } from "../../env/world/services/real/tool-purpose.js";
import { accepts } from "../from-server/draft-tools.js";
import { type Agent, type Corrections, toolsByName } from "./agent.js";
import { type Call, type Conversation, callsOf, userTexts } from "./conversation.js";
import { namesOwner } from "./customers.js";
import { type Field, fieldsIn, isDate, isId } from "./fields.js";
import { targetOf } from "./requests.js";
import type { LoggedAgent, Sighting, Survey } from "./survey.js";
import { type Classified, classifyTool } from "./tool-roles.js";
import type { Candidate } from "./variety.js";

/** In characters of JSON: what a scenario takes of each sort, and what is held of reads that are nobody's. */
const MOST = { customer: 40_000, shared: 20_000, held: 4_000_000 };

type RoleOf = (tool: string) => Classified["role"];

interface Read {
  call: Call;
  key: string;
  answer: string;
}

/** Gives each candidate its `otherReads`. The logs are read again, since only now is it known what to keep. */
export async function addOtherReads(survey: Survey, corrections: Corrections): Promise<void> {
  const byAgent = new Map(
    Array.from(groupBy(survey.candidates, ({ agent }) => agent)).flatMap(([at, candidates]) => {
      const agent = survey.agents[at];
      return agent ? [[at, new Lender(candidates, roleFinder(agent, corrections))] as const] : [];
    }),
  );
  if (byAgent.size === 0 || survey.read < 2) return;
  for await (const sighting of survey.readAgain()) byAgent.get(sighting.agent)?.see(sighting);
  for (const lender of byAgent.values()) lender.lend();
}

/** Those that its tools take. As JSON text an answer is one line, and loads several times faster. */
export function otherReadsOf({ tools }: Agent, { otherReads = [] }: Conversation): Call[] {
  const byName = toolsByName(tools);
  return otherReads.flatMap((call) => {
    const tool = byName.get(call.tool);
    const result = typeof call.result === "string" ? call.result : JSON.stringify(call.result);
    return tool?.role === "read" && accepts(tool.entry, call.args) ? { ...call, tool: tool.key, result } : [];
  });
}

function roleFinder({ tools }: LoggedAgent, { write = [], read = [] }: Corrections): RoleOf {
  const roles = new Map(
    Array.from(tools, ([name, { spec }]) => [name, classifyTool(name, spec?.description ?? "").role]),
  );
  for (const name of read) roles.set(name, "read");
  for (const name of write) roles.set(name, "write");
  return (tool) => roles.get(tool) ?? "write";
}

/** The reads that show things as the conversation found them. Even a write that failed may have changed something. */
function untouchedReads(conversation: Conversation, roleOf: RoleOf): Read[] {
  const calls = callsOf(conversation).filter(({ tool }) => roleOf(tool) !== "harmless");
  const end = calls.findIndex(({ tool }) => roleOf(tool) !== "read");
  return calls
    .slice(0, end < 0 ? undefined : end)
    .map((call) => ({ call, key: looseKey(call.tool, call.args), answer: JSON.stringify(call.result) }));
}

const fieldsOfCall = ({ args, result, isError }: Call): Field[] => (isError ? [] : fieldsIn([args, result]));

/** The ids that say whose the records are. `account: savings` is none. */
const ownersNamed = (calls: readonly Call[]): Field[] =>
  calls.flatMap(fieldsOfCall).filter((field) => namesOwner(field) && isId(field));

/** A failure may have passed, and what proves who someone is stays in their own conversation. */
const isLendable = ({ tool, args, result, isError }: Call): boolean =>
  !isError && !suggestsError(result) && !isNamedAsCheck(tool) && !Object.keys(args).some(isCredential);

const sizeOf = ({ key, answer }: Read): number => key.length + answer.length;

/** Reads on which all who made them agree, up to a size. */
class Agreed {
  isContested = false;
  private readonly byKey = new Map<string, Read | undefined>();

  constructor(private room: number) {}

  add(read: Read): void {
    if (this.byKey.has(read.key)) {
      if (this.byKey.get(read.key)?.answer === read.answer) return;
      this.byKey.set(read.key, undefined);
      this.isContested = true;
    } else if (sizeOf(read) <= this.room) {
      this.byKey.set(read.key, read);
      this.room -= sizeOf(read);
    }
  }

  get reads(): Read[] {
    return [...this.byKey.values()].filter((read) => read !== undefined);
  }
}

/** What one candidate takes from conversations with its customer. */
class Borrower {
  readonly customers: ReadonlySet<string>;
  private readonly calls: Call[];
  private readonly ownerFields: ReadonlySet<string>;
  private readonly own: Map<string, Read[]>;
  /** The records that it writes to, and the ids that its writes were the first to show. */
  private readonly written = new Set<string>();
  private readonly created = new Set<string>();
  private readonly ofTask = new Agreed(MOST.customer);
  private readonly ofCustomer = new Agreed(MOST.customer);
  private isContradicted = false;

  constructor(
    readonly candidate: Candidate,
    roleOf: RoleOf,
  ) {
    const { conversation } = candidate;
    this.calls = callsOf(conversation);
    this.own = groupBy(untouchedReads(conversation, roleOf), ({ key }) => key);
    const owners = ownersNamed(this.calls);
    this.ownerFields = new Set(owners.map(({ name }) => name));
    const shown = owners.map(({ value }) => looseText(value));
    const given = userTexts(conversation).flatMap((text) => looseText(text).match(/[\w@.-]{4,}\w/g) ?? []);
    this.customers = new Set(shown.length > 0 ? shown : given.filter((word) => /[\d@]/.test(word)));
    const seen = new Set<string>();
    for (const call of this.calls) {
      for (const { value } of fieldsIn(call.args)) seen.add(looseText(value));
      const isWrite = roleOf(call.tool) === "write" && !call.isError;
      const target = isWrite ? targetOf(call.tool, call.args) : undefined;
      if (target) this.written.add(looseText(target.value));
      for (const field of fieldsIn(call.result)) {
        const value = looseText(field.value);
        if (isWrite && field.path.length === 1 && isId(field) && !namesOwner(field) && !seen.has(value))
          this.created.add(value);
        seen.add(value);
      }
    }
  }

  /** Two customers may share a tenant, and one may have an account that this conversation never came to. */
  isTheirs(owners: readonly Field[]): boolean {
    const isKnown = ({ value }: Field): boolean => this.customers.has(looseText(value));
    const strangers = owners.filter((owner) => !isKnown(owner));
    return (
      strangers.length === 0 ||
      (strangers.length < owners.length &&
        this.ownerFields.size > 0 &&
        !strangers.some(({ name }) => this.ownerFields.has(name)))
    );
  }

  see(reads: readonly Read[], isSameTask: boolean): void {
    const holds = (ids: ReadonlySet<string>, data: unknown): boolean =>
      ids.size > 0 && fieldsIn(data).some(({ value }) => ids.has(looseText(value)));
    const overlap = reads.filter(({ key }) => this.own.has(key));
    if (overlap.some(({ key, answer }) => this.own.get(key)?.[0]?.answer !== answer)) {
      this.isContradicted = true;
      return;
    }
    // It may have come after this conversation, and show what that did.
    const isLater = ({ call }: Read): boolean =>
      holds(this.written, call.args) || holds(this.created, call.result);
    if (!isSameTask && reads.some((read) => !this.own.has(read.key) && isLater(read))) return;
    for (const read of reads) {
      if (isSameTask) this.ofTask.add(read);
      this.ofCustomer.add(read);
    }
  }

  take(shared: readonly Read[]): Call[] {
    const taken = new Set(this.calls.map(({ tool, args }) => looseKey(tool, args)));
    const fit = (reads: readonly Read[], most: number): Call[] => {
      let room = most;
      return reads.flatMap((read) => {
        if (taken.has(read.key) || sizeOf(read) > room || !isLendable(read.call)) return [];
        taken.add(read.key);
        room -= sizeOf(read);
        return read.call;
      });
    };
    // Where one customer's data differs between conversations, agreeing on a few reads shows nothing of the rest.
    const isSteady = !this.isContradicted && !this.ofCustomer.isContested;
    const theirs = fit([...this.ofTask.reads, ...(isSteady ? this.ofCustomer.reads : [])], MOST.customer);
    const known = new Set(
      [...this.calls, ...theirs].flatMap(fieldsOfCall).map(({ value }) => looseText(value)),
    );
    const unknownIn = ({ call }: Read): Field[] =>
      fieldsIn(call.args).filter(({ value }) => !known.has(looseText(value)));
    // A user may want another day, but seldom another thing altogether.
    const near = shared.filter((read) => unknownIn(read).every(isDate));
    near.sort((a, b) => unknownIn(a).length - unknownIn(b).length);
    return [...theirs, ...fit(near, MOST.shared)];
  }
}

/** Sorts one agent's reads into those of its candidates' customers, and those that are the same for everybody. */
class Lender {
  private readonly borrowers: Borrower[];
  private readonly byCustomer: Map<string, { borrower: Borrower }[]>;
  private readonly byTask: Map<string, Borrower>;
  private readonly held = new Map<string, Read & { ids: readonly string[] }>();
  private room = MOST.held;
  /** By tool: true once two customers got the same answer, and false for good if any differ or are personal. */
  private readonly isShared = new Map<string, boolean>();

  constructor(
    candidates: readonly Candidate[],
    private readonly roleOf: RoleOf,
  ) {
    this.borrowers = candidates.map((candidate) => new Borrower(candidate, roleOf));
    this.byTask = new Map(this.borrowers.map((borrower) => [borrower.candidate.task, borrower]));
    this.byCustomer = groupBy(
      this.borrowers.flatMap((borrower) => Array.from(borrower.customers, (id) => ({ id, borrower }))),
      ({ id }) => id,
    );
  }

  see({ conversation, task }: Sighting): void {
    const reads = untouchedReads(conversation, this.roleOf);
    const owners = ownersNamed(reads.map(({ call }) => call));
    const ids = [...new Set(owners.map(({ value }) => looseText(value)))];
    const ofTask = task === undefined ? undefined : this.byTask.get(task);
    const related = ids.flatMap((id) => this.byCustomer.get(id) ?? []).map(({ borrower }) => borrower);
    for (const borrower of new Set([ofTask, ...related]))
      if (borrower?.isTheirs(owners)) borrower.see(reads, borrower === ofTask);
    if (ids.length > 0) for (const read of reads) this.hold(read, ids);
  }

  private hold(read: Read, ids: readonly string[]): void {
    const { call, key, answer } = read;
    if (this.isShared.get(call.tool) === false || !isLendable(call)) return;
    const earlier = this.held.get(key);
    if (earlier) {
      if (earlier.answer !== answer) this.isShared.set(call.tool, false);
      // Two customers who each have nothing share nothing.
      else if (!earlier.ids.some((id) => ids.includes(id)) && fieldsIn(call.result).length > 1)
        this.isShared.set(call.tool, true);
    } else if (sizeOf(read) > this.room) return;
    else if (fieldsOfCall(call).some((field) => namesOwner(field) || isPersonal(field.name)))
      this.isShared.set(call.tool, false);
    else {
      this.held.set(key, { ...read, ids });
      this.room -= sizeOf(read);
    }
  }

  lend(): void {
    const shared = [...this.held.values()].filter(({ call }) => this.isShared.get(call.tool));
    for (const borrower of this.borrowers) borrower.candidate.otherReads = borrower.take(shared);
  }
}
