// Outlives a run that is killed, to end its agents and remove their folders. Its input ends when the run does.
import { createInterface } from "node:readline";
import { endGroup, endMarked, removeFolder } from "./clean-up.js";

const [mark, folder] = process.argv.slice(2) as [string, string];
const groups = new Set<number>();
for await (const line of createInterface({ input: process.stdin })) {
  const leader = Number(line);
  if (leader > 0) groups.add(leader);
  else groups.delete(-leader);
}
for (const leader of groups) endGroup(leader);
endMarked(mark);
removeFolder(folder);
