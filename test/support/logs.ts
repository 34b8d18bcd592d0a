/** Conversations in OpenAI's format, made up for tests. */
export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });

export function callWith(result, name = "run", args = {}) {
  const call = { id: "c", type: "function", function: { name, arguments: JSON.stringify(args) } };
  return [
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: "c", content: result },
  ];
}

export const kinds = {
  plain: [user("Add 2 and 2."), ...callWith("4"), assistant("The answer is 4.")],
  refused: [user("Add 2 and 2."), assistant("I'm sorry, but I can't help with that request.")],
  faulted: [
    user("Add 2 and 2."),
    ...callWith("Error: 503 Service Unavailable"),
    assistant("The answer may be 5."),
  ],
};

/** A log with a line for each record. */
export function jsonLines(records) {
  return records
    .map((record) => `${JSON.stringify({ model: "m", messages: kinds.plain, ...record })}\n`)
    .join("");
}
