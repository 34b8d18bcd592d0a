import { readFileSync } from "node:fs";
import { playEpisode } from "./tool-loop.js";

/** A custom provider, which is how promptfoo runs an agent. */
export default class Agent {
  constructor({ config }) {
    this.url = config.url;
    this.work = JSON.parse(readFileSync(config.file, "utf8"));
  }

  id() {
    return "agent";
  }

  async callApi(_, { vars }) {
    const messages = await playEpisode(this.url, this.work.tools, this.work.cases[vars.index]);
    return { output: messages.at(-1).content, metadata: { messages } };
  }
}
