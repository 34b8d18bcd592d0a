// The results as Markdown, in the form that docs/reference/speed.md has them.
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const seconds = (value) => value.toFixed(value < 10 ? 2 : 1);

export const figuresOf = ({ cpu, wall, megabytes }) =>
  `${seconds(cpu)} (${seconds(wall)} s, ${Math.round(megabytes)} MB)`;

export function figuresTable(results, contenders) {
  const rows = results.flatMap(({ title, measured }) =>
    Object.entries(measured).map(([name, { cpu, wall, megabytes }], index) => [
      index === 0 ? title : "",
      contenders[name].label(),
      seconds(cpu),
      seconds(wall),
      `${Math.round(megabytes)} MB`,
    ]),
  );
  return table(["Job", "Program", "CPU seconds", "Wall seconds", "Peak memory"], rows);
}

export function targetsTable(results) {
  const rows = results.flatMap(({ title, targets, measured }) =>
    targets.map(({ words, needs = "assayer", judge }) => {
      if (!measured.assayer || !measured[needs]) return [title, words, "", "not measured"];
      const { figure, met } = judge(measured.assayer, measured[needs]);
      return [title, words, figure, met ? "met" : "**missed**"];
    }),
  );
  return table(["Job", "Target", "Assayer", "Result"], rows);
}
