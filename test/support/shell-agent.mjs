// A scripted coding agent with a real shell. With a proxy it does what the model says, and otherwise the calls that it is handed.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { request } from "node:http";
import { dirname } from "node:path";
import { json } from "node:stream/consumers";

const { calls, reply, lists, before, afterEach } = JSON.parse(fs.readFileSync(0, "utf8"));
const { task, mcpUrl, model } = JSON.parse(fs.readFileSync(process.env.ASSAYER_TURN, "utf8"));
// `fetch` more than doubles what the process costs.
const post = (url, body) =>
  new Promise((resolve, reject) =>
    request(url, { method: "POST", agent: false }, (reply) => resolve(json(reply)))
      .on("error", reject)
      .end(JSON.stringify(body)),
  );

function bash({ command }) {
  const { stdout, stderr } = spawnSync("bash", ["-lc", command], { encoding: "utf8" });
  return stdout + stderr;
}
const own = {
  bash,
  write({ path, content }) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, content);
    return "Written.";
  },
  edit({ path, old, new: added }) {
    const parts = fs.readFileSync(path, "utf8").split(old);
    return parts.length === 2 ? own.write({ path, content: parts.join(added) }) : "No single match.";
  },
};

async function perform(name, args) {
  try {
    return own[name]
      ? own[name](args)
      : (await post(new URL("call", mcpUrl), { name, arguments: args })).text;
  } catch (error) {
    return error.message;
  } finally {
    if (afterEach) bash({ command: afterEach });
  }
}

if (lists) await fetch(new URL("tools", mcpUrl));
if (before) bash({ command: before });
if (!model) for (const [name, args] of calls) await perform(name, args);
const messages = [{ role: "user", content: task }];
while (model) {
  const { message } = (await post(`${model.baseUrl}/chat/completions`, { messages })).choices[0];
  if (!message.tool_calls) break;
  messages.push(message);
  for (const { id, function: called } of message.tool_calls)
    messages.push({
      role: "tool",
      tool_call_id: id,
      content: await perform(called.name, JSON.parse(called.arguments)),
    });
}
console.log(reply);
