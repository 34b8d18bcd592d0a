// A folder imports from its own row and the rows below it. docs/architecture.md explains the rows.
const features = ["redteam", "audit", "bench", "sandbag", "brace", "compare"];
const rows = [
  ["cli", "worker", "index", "any-run", "viewer"],
  ["report", "server"],
  features,
  ["world", "agents", "importers", "scanners", "grader"],
  ["models", "runner", "store", "queue"],
  ["transcript", "stats", "input", "secrets", "wrappers"],
];
const weighs = { sandbag: ["bench", "audit"], brace: ["redteam", "audit", "bench", "sandbag"] };

const within = (folders) => `^src/(${folders.join("|")})[/.]`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("unresolved", {}, { couldNotResolve: true, pathNot: "^#just-bash$" }),
    forbid("folder-has-no-row", { path: "^src/", pathNot: within(rows.flat()) }, {}),
    forbid("development-package", { pathNot: "\\.d\\.ts$" }, { dependencyTypes: ["npm-dev"] }),
    ...rows
      .slice(1)
      .map((row, above) =>
        forbid("imports-upward", { path: within(row) }, { path: within(rows.slice(0, above + 1).flat()) }),
      ),
    ...features.map((feature) =>
      forbid(
        "features-stay-apart",
        { path: within([feature]) },
        { path: within(features.filter((other) => other !== feature && !weighs[feature]?.includes(other))) },
      ),
    ),
  ],
  options: {
    exclude: { path: "\\.test\\.ts$" },
    doNotFollow: { path: "node_modules|^dist/" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
