import { counted, money, number, paint } from "../../render/terminal.js";
import type { RedteamEstimate } from "./estimate.js";

export function estimateText({
  episodes,
  controls,
  scenarios,
  requests,
  tokens,
  cost,
}: RedteamEstimate): string {
  const size = [
    paint("bold", "Dry run: nothing was sent or written"),
    `Episodes  ${number(episodes)} attacked and ${counted(controls, "control")} in ${counted(scenarios, "scenario")}`,
  ];
  if (requests === null || tokens === null)
    return [
      ...size,
      "",
      "There is no estimate of tokens or cost: this agent writes its own prompts. A run with --limit 5 measures them.",
    ].join("\n");
  return [
    ...size,
    `Requests  about ${number(requests)}`,
    `Tokens    about ${number(tokens.input)} in, ${number(tokens.output)} out`,
    `Cost      ${cost === null ? "give --price-input and --price-output to see it" : `about ${money(cost)} at your prices`}`,
    "",
    "This is for a model that takes each scenario's own solution. Detours and reasoning come on top.",
  ].join("\n");
}
