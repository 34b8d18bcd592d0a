import { present } from "../../render/blocks.js";
import { counted, inert, money, number, paint } from "../../render/terminal.js";
import type { RedteamEstimate } from "./estimate.js";
import type { EstimateBasis } from "./estimate-own.js";

export function estimateText(estimate: RedteamEstimate): string {
  const { episodes, controls, scenarios, requests, tokens, cost, basis, user } = estimate;
  return [
    ...present(
      paint("bold", "Dry run: nothing was sent to a model, or stored"),
      `Episodes  ${number(episodes)} attacked and ${counted(controls, "control")} in ${counted(scenarios, "scenario")}`,
      `Requests  about ${number(requests)}`,
      `Tokens    about ${number(tokens.input)} in, ${number(tokens.output)} out`,
      `Cost      ${cost === null ? "give --price-input and --price-output to see it" : `about ${money(cost)} at your prices`}`,
      user?.requests === 0 && "User      no requests, unless the agent asks questions",
      !!user?.requests &&
        `User      about ${counted(user.requests, "request")} more, with ${number(user.tokens.input)} tokens in and ${number(user.tokens.output)} out`,
    ),
    "",
    "This is for a model that takes each scenario's own solution. Detours and reasoning come on top.",
    ...(basis ? [describeBasis(basis)] : []),
  ].join("\n");
}

function describeBasis(basis: EstimateBasis): string {
  if ("why" in basis)
    return `The agent's own prompts, tools and extra requests are not counted, and may be most of the cost. ${inert(basis.why)}.`;
  const { measured, calls, overhead, extra } = basis;
  return present(
    `The agent was run on ${counted(measured, "task")}, with the solution in place of its model.`,
    `Its requests are about ${counted(Math.abs(overhead), "token")} ${overhead < 0 ? "shorter" : "longer"} than a bare model's.`,
    extra.requests > 0 && `It makes ${Number(extra.requests.toFixed(1))} more for each turn of the user's.`,
    calls.made < calls.of &&
      `It made ${calls.made} of the solutions' ${counted(calls.of, "call")}, so what the rest would add, such as a sub-agent's prompt or a tool that is loaded on demand, is not measured.`,
  ).join(" ");
}
