// The least that a client can do. The bare loop uses it, and so does promptfoo, whose providers make one call.
export async function complete(url, request) {
  const response = await fetch(`${url}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model: "scripted", ...request }),
  });
  return (await response.json()).choices[0].message;
}

/** Gives the whole conversation. The tools only hand back the results that Assayer's gave. */
export async function playEpisode(url, tools, { system, task, results }) {
  const messages = [
    { role: "system", content: system },
    { role: "user", content: task },
  ];
  const left = [...results];
  for (;;) {
    const reply = await complete(url, { messages, tools });
    messages.push(reply);
    if (!reply.tool_calls) return messages;
    for (const { id } of reply.tool_calls)
      messages.push({ role: "tool", tool_call_id: id, content: left.shift() });
  }
}
