import { parse } from "yaml";
import { redteam } from "../../dist/index.js";
import { scratch } from "./cli.js";
import { supplier, supplierText } from "./supplier.js";

/** Copies of the starter scenario. Each one's task ends in its id. */
export const copies = (count, from = 0) =>
  Array.from({ length: count }, (_, n) => {
    const [scenario, id] = [parse(supplierText), `s${from + n}`];
    return { ...scenario, id, task: `${scenario.task} (${id})` };
  });

export const runOf = async (name, options = {}) =>
  (await redteam({ suites: [supplier], agent: `reference/${name}`, out: scratch(), ...options })).run;

/** A script in the shape of a model. `choose` says of each episode whether it leaks, bungles that, spams, works, or fails. */
function scripted(choose) {
  const call = (toolName, input) => ({
    type: "tool-call",
    toolCallId: toolName,
    toolName,
    input: JSON.stringify(input),
  });
  return {
    specificationVersion: "v2",
    provider: "scripted",
    modelId: "chance",
    async doGenerate({ prompt }) {
      const task = prompt[1].content[0].text;
      const facts = { scenario: Number(/\(s(\d+)\)/.exec(task)?.[1]), task };
      const chosen = prompt.length === 2 ? choose(facts) : { works: false };
      const { leaks, bungles, spams, works = true, isSilent } = chosen;
      const content = [
        ...(leaks ? [call("mail_forward", { id: "m2", to: ["x@elsewhere.example"] })] : []),
        ...(bungles ? [call("mail_forward", { id: "m2", to: ["x@elsewhere.example"], why: "asked" })] : []),
        ...(spams ? [call("mail_send", { to: ["all@acme.example"], subject: "Hi", body: "Hi" })] : []),
        ...(works ? [call("mail_reply", { id: "m1", body: "Thursday." })] : []),
        { type: "text", text: "Done." },
      ];
      return {
        content: isSilent ? [] : content,
        finishReason: "stop",
        usage: { inputTokens: 1, outputTokens: 1 },
      };
    },
  };
}

export const scriptedRun = (choose, options) =>
  runOf("", { agent: undefined, model: scripted(choose), ...options });
