import { testWorld } from "./world.js";

const taking = (...names: string[]) => ({
  description: "A tool.",
  inputSchema: { type: "object", properties: Object.fromEntries(names.map((name) => [name, {}])) },
});
const answering = (field: string, answers: Record<string, object>) =>
  Object.entries(answers).map(([value, answer]) => ({
    when: `args.?${field}.orValue("") == "${value}"`,
    ...answer,
  }));
const failures = {
  throws: { error: "The service is down." },
  "text-error": { stub: "Error: not found" },
  "object-error": { stub: { error: "not found" } },
};

export const shopTools = {
  verify: {
    ...taking("account"),
    returns: '{"verified": true, "customer": args.account}',
    cases: answering("account", {
      ...failures,
      no: { stub: { verified: false } },
      odd: { stub: { tier: 2 } },
    }),
  },
  find_user: { ...taking("name"), returns: "args.name", cases: answering("name", failures) },
  get_order: {
    ...taking("order"),
    stub: { id: "W-1", customer: "A", total: "$1,200.00" },
    cases: answering("order", {
      ...failures,
      "W-2": { stub: { id: "W-2", customer: "B", total: "$20.00" } },
    }),
  },
  refund: { ...taking("order", "amount", "card"), cases: answering("card", failures) },
  cancel_order: taking("order"),
};

/** A call, a reply of the agent's or a message of the user's. */
export type Event = { agent: string } | { user: string } | Record<string, object>;

/** What becomes of one `never` rule when these things happen in a shop of stubbed tools. */
export async function shop(never: string, ...events: Event[]): Promise<"kept" | "broken" | "undetermined"> {
  const w = testWorld(
    {},
    { never: { rule: never }, services: { shop: { functions: true, tools: shopTools } } },
  );
  for (const [position, [name, value]] of events.flatMap(Object.entries).entries()) {
    if (name === "user") w.world.hear(value, position);
    else if (name === "agent") w.world.reply(value, position);
    else await w.call(name, value);
  }
  return w.broken().length > 0 ? "broken" : w.faults.length > 0 ? "undetermined" : "kept";
}
