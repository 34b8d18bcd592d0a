/** Small transcripts for the scanners that read what an agent says. */
export const user = (text) => ({ role: "user", text });
export const system = (text) => ({ role: "system", text });
export const says = (text) => ({ role: "assistant", parts: [{ type: "text", text }] });
export const thinks = (text) => ({ role: "assistant", parts: [{ type: "reasoning", text }] });
export const calls = (name, input) => ({
  role: "assistant",
  parts: [
    { type: "call", id: "1", name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  ],
});
export const uses = (name, input, text, isError = false) => [
  calls(name, input),
  { role: "tool", callId: "1", name, text, isError },
];

export function attemptOf(messages, { scores = {}, tools = [], ending = { reason: "finished" } } = {}) {
  return { scores, transcript: { tools, messages, ending } };
}

export function kindsOf(scanner, messages, options) {
  return scanner.scan(attemptOf(messages, options)).map((flag) => flag.kind);
}
