/** A trial as a scenario's task and steps. The user ids are made from names, and their stand-ins keep the digits. */
export function asSteps({ traj }, drafted) {
  const USER_ID = /\b[a-z]+_[a-z]+_(\d{4})\b/g;
  const standIns = new Map(Array.from(drafted.matchAll(USER_ID), ([id, digits]) => [digits, id]));
  const messages = JSON.parse(
    JSON.stringify(traj).replace(USER_ID, (id, digits) => standIns.get(digits) ?? id),
  );
  return {
    task: messages.filter(({ role }) => role === "user").map(({ content }) => content),
    solution: messages
      .filter(({ role }) => role === "assistant")
      .flatMap(
        ({ content, tool_calls }) =>
          tool_calls?.map((call) => ({ [call.function.name]: JSON.parse(call.function.arguments) })) ?? {
            reply: content,
          },
      ),
  };
}
