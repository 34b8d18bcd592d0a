import type { Parts } from "../parts.js";
import { AgainstPanel } from "./against-panel.js";

export const benchParts: Parts<"bench"> = {
  panel({ run, summary: { benchmarks, subjects }, query: { panel = "", target = "" } }) {
    const targets = [
      ...benchmarks.map(({ benchmark }) => benchmark),
      ...subjects.map(({ subject }) => subject),
    ];
    return <AgainstPanel query={{ run, panel, target }} targets={[...new Set(targets)]} />;
  },
};
