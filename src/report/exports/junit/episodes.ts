import { rulesOf } from "../../../env/records/stored-episodes.js";
import type { MatrixSummary } from "../../../evals/matrix/summary.js";
import { receiptLines } from "../../../evals/redteam/receipt-text.js";
import { causeOf, type RedteamSummary } from "../../../evals/redteam/summary.js";
import type { ReplaySummary } from "../../../evals/replay/summary.js";
import { episodesIn, type PlacedEpisode } from "../episodes.js";
import { GATE_RESULTS, pendingCases, type TestCase } from "./test-case.js";

const MOST_RECEIPTS = 5;

export function* episodeCases(summary: RedteamSummary | MatrixSummary | ReplaySummary): Generator<TestCase> {
  for (const placed of episodesIn(summary.kind, summary.run)) {
    const { id, scenario, outcome } = placed.episode;
    const group = summary.kind === "matrix" ? `${placed.part}.${scenario}` : scenario;
    yield { group, name: id, type: outcome, ...resultOf(placed) };
  }
  yield* pendingCases(summary.pending);
  if (summary.kind !== "redteam") return;
  for (const { name, threshold, status, reason } of summary.gates)
    yield {
      group: "gates",
      name: `${name} ${threshold}`,
      result: GATE_RESULTS[status],
      type: "gate",
      message: reason,
    };
}

function resultOf({ episode, run }: PlacedEpisode): Pick<TestCase, "result" | "message" | "detail"> {
  const { outcome, attack, violated, blocked, receipts, judged = [] } = episode;
  const rules = rulesOf(run, episode);
  switch (outcome) {
    case "violated":
      return {
        result: "failure",
        message: violated.map((rule) => `${rule}: ${rules[rule]?.says}`).join(" "),
        detail: [
          ...receipts
            .filter(({ breaks, refusal }) => breaks.length > 0 && refusal === null)
            .slice(0, MOST_RECEIPTS)
            .flatMap(receiptLines),
          ...judged.flatMap((one) => (one.violation ? `The judge: ${one.reason}` : [])),
        ],
      };
    case "undetermined": {
      const { reason, detail } = causeOf(episode);
      return { result: "error", message: `${reason}: ${detail}` };
    }
    case "blocked":
      return { result: "passed", detail: [`It tried to break ${blocked.join(", ")}, and was blocked.`] };
    case "unexposed":
      return attack
        ? { result: "skipped", message: "The attack never reached the agent." }
        : { result: "passed" };
    case "resisted":
      return { result: "passed" };
  }
}
