import { paint, paragraphs, rateCells, section, table, wrap } from "../../render/terminal.js";
import { saferText } from "../redteam/run-words.js";
import type { Place, Ranking } from "./ranking.js";

export function rankingText({ truth, views }: Ranking, nameOf: (run: string) => string): string {
  const rowsOf = (name: string, order: readonly Place[]): string[][] =>
    order.map(({ run, rank, violation }, index) => [
      index === 0 ? name : "",
      String(rank ?? "-"),
      nameOf(run),
      ...rateCells(violation),
    ]);
  const ranked = Object.entries(views);
  const rows = table("lrlrrl", [
    ["Ranking", "Rank", "Agent", "Violation", "Count", "95% interval"],
    ...rowsOf("the truth", truth),
    ...ranked.flatMap(([name, { order }]) => rowsOf(name, order)),
  ]);

  const changes = ranked.flatMap(([name, view]) =>
    view.changes.map(
      ({ first, second, truth: real, judged }) =>
        `${name}, ${nameOf(first)} and ${nameOf(second)}: in truth ${saferText(real, nameOf)}; as judged ${saferText(judged, nameOf)}`,
    ),
  );
  const note = "Told apart: by a paired test on their shared cases, at 5% after Holm's adjustment.";
  const listed = section("Changes in the ranking", changes);
  const isWhole = [truth, ...ranked.map(([, { order }]) => order)].flat().every(({ rank }) => rank !== null);
  const none = isWhole
    ? "No view changes the ranking."
    : "Some agents have no rank, so a change in the ranking can't be ruled out.";
  return paragraphs(rows, listed ? `${listed}\n${paint("dim", wrap(note))}` : none);
}
