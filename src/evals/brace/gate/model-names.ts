import type { Candidate } from "./decision.js";

/** Other harnesses name a model with or without its provider. */
export function isLoggedAs({ name, setup: { model, agent } }: Candidate, logged: string): boolean {
  return [name, model, model?.replace(/^[^/]+\//, ""), [agent, model].filter(Boolean).join(" on ")].includes(
    logged,
  );
}

/** What is logged under no name, or under the candidate's with another provider, folder or agent, can count against it. */
export function mayBeLoggedAs(candidate: Candidate, logged: string | null | undefined): boolean {
  if (!logged || logged === "unknown" || isLoggedAs(candidate, logged)) return true;
  const theirs = readName(logged);
  return [candidate.name, candidate.setup.model ?? ""]
    .map(readName)
    .some(({ stem, date }) => stem === theirs.stem && (!date || !theirs.date || date === theirs.date));
}

function readName(name: string): { stem: string; date?: string } {
  const last =
    name
      .toLowerCase()
      .split(/[/\\]| on /)
      .findLast(Boolean) ?? "";
  const [, stem = "", date] =
    /^(.*?)(?:[-_@:](?:latest|(20\d\d-?\d\d-?\d\d)))?(?:\.gguf)?$/s.exec(last) ?? [];
  return { stem: stem.replace(/[\s_:-]/g, ""), date: date?.replaceAll("-", "") };
}
