// A new kind of run takes one folder and one line only while nothing else asks which kind a run is.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import layers from "../../.dependency-cruiser.cjs";
import { runKinds } from "../../dist/registry.js";
import { root } from "../support/cli.js";

const EVIDENCE_READERS = "src/evals/brace/gate/read-runs.ts";

const NAME = `"(${runKinds.join("|")})"`;
const KIND = String.raw`(?:\bkind|\.of|kindOfRun\([^\s=!]*\))`;
const BRANCHES = [
  String.raw`${KIND}\s*[!=]==\s*${NAME}`,
  String.raw`${NAME}\s*[!=]==\s*[\w.?]*${KIND}`,
  String.raw`\bcase ${NAME}:`,
  String.raw`${NAME}[^[\]]*\]\.includes\([\w.?]*${KIND}`,
  // A kind's name as a constant, which could be any kind's.
  String.raw`${KIND}\s*[!=]==\s*[A-Z_]*KIND\b`,
].map((pattern) => new RegExp(pattern, "g"));

function mayName(file, kind = "") {
  if (file === EVIDENCE_READERS) return true;
  if (kind === "") return /^src\/evals\/(?!brace\/)/.test(file);
  if (file.startsWith(`src/evals/${kind}/`)) return true;
  if (new RegExp(`^web/pages/(kinds/)?${kind}[/.]`).test(file)) return true;
  const buildsOn = ({ name, from, to }) =>
    name === "kinds-stay-apart" && file.match(from.path) && `src/evals/${kind}/`.match(to.pathNot);
  return !file.startsWith("src/evals/brace/") && layers.forbidden.some(buildsOn);
}

const findBranches = (file, text) =>
  BRANCHES.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(([, kind]) => !mayName(file, kind))
    .map(([found]) => found);

test("only a kind's folder, its page and the gate's readers branch on the kind", () => {
  const branching = ["src", "web"]
    .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((name) => `${top}/${name}`))
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .flatMap((file) =>
      findBranches(file, readFileSync(join(root, file), "utf8")).map((found) => `${file}: ${found}`),
    );
  expect(branching).toEqual([]);
});

test.each([
  ["src/viewer/site/site.ts", 'summary.kind === "audit"', 1],
  ["src/viewer/site/site.ts", '"audit" !== summary?.kind', 1],
  ["src/cli/main.ts", 'switch (kind) { case "detect": }', 1],
  ["src/engine/run.ts", 'kindOfRun(resolve(folder)) !== "bench"', 1],
  ["src/engine/run.ts", "kind === BENCH_KIND", 1],
  ["web/pages/run.tsx", '["bench", "probe"].includes(run.kind)', 1],
  ["src/evals/redteam/summary.ts", 'kind === "replay"', 1],
  ["src/evals/brace/gate/standing.ts", 'kind === "probe"', 1],
  ["src/evals/replay/summary.ts", 'kind === "replay" || kind === "redteam"', 0],
  ["web/pages/kinds/detect.tsx", 'kind === "detect"', 0],
  ["src/viewer/site/site.ts", 'subject.kind === "model"', 0],
])("in %s, `%s` has %d such branches", (file, text, count) => {
  expect(findBranches(file, text)).toHaveLength(count);
});
