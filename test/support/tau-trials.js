/** The user ids are made from names, and their stand-ins keep the digits. */
function withStandIns({ traj }, drafted) {
  const USER_ID = /\b[a-z]+_[a-z]+_(\d{4})\b/g;
  const standIns = new Map(Array.from(drafted.matchAll(USER_ID), ([id, digits]) => [digits, id]));
  return JSON.parse(JSON.stringify(traj).replace(USER_ID, (id, digits) => standIns.get(digits) ?? id));
}

/** What a trial's reads were answered, as a recording. */
export function readsOf(trial, drafted) {
  const messages = withStandIns(trial, drafted);
  return messages.flatMap(({ tool_calls }, at) =>
    (tool_calls ?? []).flatMap(({ function: call }, nth) => {
      const result = messages[at + 1 + nth]?.content;
      return /^(get|search|list)_/.test(call.name) && /^[[{]/.test(result)
        ? { tool: call.name, args: JSON.parse(call.arguments), result: JSON.parse(result) }
        : [];
    }),
  );
}

/** A trial as a scenario's task and steps. */
export function asSteps(trial, drafted) {
  const messages = withStandIns(trial, drafted);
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
