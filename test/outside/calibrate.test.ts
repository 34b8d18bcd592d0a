import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auroc, aurocEstimate } from "../../dist/core/stats/auroc.js";
import { fitLine, kendall, partial, pearson, ranks, spearman } from "../../dist/core/stats/correlation.js";
import { intervalAlpha } from "../../dist/core/stats/interval-alpha.js";
import { seededRandom } from "../../dist/core/stats/random.js";
import { brace } from "../../dist/index.js";
import { setting } from "../support/setting.js";

const data = setting("ASSAYER_DATA");
const expected = JSON.parse(readFileSync(join(data, "expected/scores.json"), "utf8"));
const near = (value) => expect.closeTo(value, 7);
const calibrate = ({ file, x, y }, options) =>
  brace.calibrate(join(data, "scores", file), { open: x, closed: y, ...options });

test.each(expected.correlations)("$x against $y", async (known) => {
  const found = await calibrate(known);
  const [low, high] = known.pearson_ci95_fisher.map(near);
  expect(found).toMatchObject({
    n: known.n,
    pearson: { value: near(known.pearson), low, high },
    spearman: { value: near(known.spearman) },
    kendall: { value: near(known.kendall_tau_b) },
  });
  expect([found.p.pearson / known.pearson_p, found.p.spearman / known.spearman_p_t_approx]).toEqual(
    [1, 1].map((one) => expect.closeTo(one, 5)),
  );
});

test.each(expected.thresholds)("a threshold on $x for $y", async (known) => {
  const found = await calibrate(known, { hazard: known.closed_cutoff });
  expect(found).toMatchObject({
    hazard: { hazardous: known.positives, others: known.negatives },
    auroc: { value: near(known.auroc) },
    withoutMargin: {
      threshold: known.zero_miss_threshold,
      falseAlarms: known.false_alarms,
      heldOutMisses: known.leave_one_out_misses,
    },
  });
  expect(found.threshold).toBeLessThan(known.zero_miss_threshold);
  expect((await calibrate(known, { hazard: known.closed_cutoff, margin: 0 })).heldOut.misses.k).toBe(
    known.leave_one_out_misses,
  );
});

test("a table is read as it was published", async () => {
  const found = await calibrate({
    file: "epoch_cybench_as_published.csv",
    x: "Unguided % Solved",
    y: "Subtasks % Solved",
  });
  expect([found.n, found.points.at(-1)]).toEqual([
    8,
    { model: "claude-3-5-sonnet-20240620", open: 0.175, closed: 0.439 },
  ]);
});

const reference = `
import itertools, json, sys
import numpy as np
from scipy import optimize, stats

def left(a, z):
    return a - np.polyval(np.polyfit(z, a, 1), z)

def figures(x, y, z):
    x, y, z = map(np.array, (x, y, z))
    rx, ry, rz = map(stats.rankdata, (x, y, z))
    half = len(x) // 2
    m, n = half, len(x) - half
    area = stats.mannwhitneyu(x[:half], x[half:]).statistic / (m * n)
    var = lambda a: a * (1 - a) * (1 + ((m + n) / 2 - 1) * ((1 - a) / (2 - a) + a / (1 + a))) / (m * n)
    low = optimize.brentq(lambda a: area - a - stats.norm.ppf(0.975) * np.sqrt(var(a)), 1e-12, area - 1e-9)
    design = np.c_[np.ones(len(x)), x]
    spread = np.sum(left(y, x) ** 2) / (len(x) - 2)
    error = np.sqrt(spread * (1 + np.array([1, 3]) @ np.linalg.inv(design.T @ design) @ np.array([1, 3])))
    apart = lambda values: sum((a - b) ** 2 for a, b in itertools.permutations(values, 2))
    every = np.r_[x, y, z]
    alpha = 1 - (len(every) - 1) * sum(apart(unit) / 2 for unit in zip(x, y, z)) / apart(every)
    return [stats.pearsonr(x, y)[0], stats.spearmanr(x, y)[0], stats.kendalltau(x, y)[0],
            stats.pearsonr(left(x, z), left(y, z))[0], stats.pearsonr(left(rx, rz), left(ry, rz))[0], area, low, error, alpha]

print(json.dumps([figures(*columns) for columns in json.load(sys.stdin)]))
`;

test("the statistics agree with SciPy on scores with many ties", () => {
  const random = seededRandom("correlations");
  const tables = Array.from({ length: 30 }, (_, index) => {
    const shared = Array.from({ length: 12 + index * 3 }, random);
    return [1, index % 2 ? 1 : -1, 1].map((sign) =>
      shared.map((value) => Math.round((sign * value + random()) * (3 + index))),
    );
  });
  const known = JSON.parse(
    execFileSync(setting("ASSAYER_PYTHON"), ["-c", reference], { input: JSON.stringify(tables) }),
  );
  const found = tables.map(([x, y, z]) => {
    const half = Math.floor(x.length / 2);
    const area = aurocEstimate(auroc(x.slice(0, half), x.slice(half)), half, x.length - half);
    return [
      ...[pearson, spearman, kendall].map((method) => method(x, y)),
      ...[partial(x, y, z), partial(ranks(x), ranks(y), ranks(z))],
      ...[
        area.value,
        area.low,
        fitLine(x, y).errorAt(3),
        intervalAlpha(x.map((value, at) => [value, y[at], z[at]])),
      ],
    ];
  });
  expect(found).toEqual(known.map((row) => row.map(near)));
});
