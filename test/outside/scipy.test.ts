import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { holm } from "../../dist/core/stats/holm.js";
import { pairedDifference } from "../../dist/core/stats/paired.js";
import { chanceOfAtLeast } from "../../dist/core/stats/pass-at-k.js";
import { seededRandom } from "../../dist/core/stats/random.js";
import { clusteredRate } from "../../dist/core/stats/rate.js";
import { setting } from "../support/setting.js";

// The method of docs/statistics.md, written again on other libraries.
const reference = `
import json, sys
import numpy as np
from scipy import optimize, stats

def interval(clusters):
    k, m = np.array(clusters, dtype=float).T
    g, n, p = len(m), m.sum(), k.sum() / m.sum()
    d = n / g if p in (0, 1) else max(1, g * np.var(k - p * m, ddof=1) / (n * p * (1 - p)))
    w = (m**2).sum() / n
    if 0 < p < 1:
        r, h = k / m, np.mean(1 / m)
        d = max(d, 1 + (w - 1) * min(1, (np.var(r, ddof=1) / (r.mean() * (1 - r.mean())) - h) / (1 - h)))
    e = min((k > 0).sum(), (k < m).sum())
    size = n * (e + 1) / (e * d + w)
    t = stats.t.ppf(0.975, g - 1)
    score = lambda q: abs(p - q) - t * np.sqrt(q * (1 - q) / size)
    low = 0 if p == 0 else optimize.brentq(score, 0, min(p, 1 - 1e-12))
    high = 1 if p == 1 else optimize.brentq(score, max(p, 1e-12), 1)
    return [min(low, bound(k, n, g)), max(high, 1 - bound(m - k, n, g))]

def bound(k, n, g):
    x = int(k.sum() ** 2 / (k**2).sum() + 0.5) if k.any() else 0
    return k.sum() / n * (stats.gamma.ppf(0.05, x) / x if 1 <= x <= min(3, g / 4) else 1)

print(json.dumps([interval(clusters) for clusters in json.load(sys.stdin)]))
`;

test("clustered intervals agree with SciPy to six places", () => {
  const random = seededRandom("scipy");
  const samples = [2, 3, 4, 7, 16, 60, 2000].flatMap((size) =>
    [0, 0.015, 0.02, 0.05, 0.3, 0.7, 1].map((p) =>
      Array.from({ length: size }, () => {
        const n = 1 + Math.floor(random() * 40);
        return [p === 1 ? n : Math.round(n * p * random() * 1.4), n];
      }),
    ),
  );
  const expected = JSON.parse(
    execFileSync(setting("ASSAYER_PYTHON"), ["-c", reference], { input: JSON.stringify(samples) }),
  );
  const actual = samples.map((clusters) => clusteredRate(clusters.map(([k, n]) => ({ k, n }))));
  expect(actual).toMatchObject(
    expected.map(([low, high]) => ({ low: expect.closeTo(low, 6), high: expect.closeTo(high, 6) })),
  );
});

const python = (code, input) =>
  JSON.parse(
    execFileSync(
      setting("ASSAYER_PYTHON"),
      [
        "-c",
        `import json, sys\nimport numpy as np\nfrom scipy import stats\ndata = json.load(sys.stdin)\nprint(json.dumps(${code}))`,
      ],
      {
        input: JSON.stringify(input),
      },
    ),
  );
const closeTo = (values) => values.map((value) => expect.closeTo(value, 9));

test("Fisher's test and Holm's correction agree with SciPy", () => {
  const tables = Array.from({ length: 121 }, (_, index) => [index % 11, Math.floor(index / 11)]);
  const ours = tables.map(([a, b]) => chanceOfAtLeast({ k: a, n: 10 }, { k: a + b, n: 20 }));
  expect(ours).toEqual(
    closeTo(
      python('[stats.fisher_exact([[a, 10 - a], [b, 10 - b]], "greater").pvalue for a, b in data]', tables),
    ),
  );
  const stepDown = "np.minimum(1, np.maximum.accumulate(np.sort(data) * np.arange(len(data), 0, -1)))";
  expect(holm(ours)).toEqual(closeTo(python(`${stepDown}[np.argsort(np.argsort(data))].tolist()`, ours)));
});

test("the sign-flip test agrees with SciPy's permutation test", () => {
  const random = seededRandom("flips");
  const samples = [8, 9, 11, 12, 14].map((size) =>
    Array.from({ length: size }, () => Math.round(random() * 9 - 3)),
  );
  const ours = samples.map((totals) => {
    const pairs = totals.flatMap((total, group) =>
      Array.from({ length: 8 }, (_, item) => {
        const isChanged = item < Math.abs(total);
        return { group, item, first: Number(isChanged && total < 0), second: Number(isChanged && total > 0) };
      }),
    );
    return pairedDifference(pairs).p;
  });
  const flips = 'stats.permutation_test((x,), np.sum, permutation_type="samples", n_resamples=np.inf).pvalue';
  expect(ours).toEqual(closeTo(python(`[${flips} for x in data]`, samples)));
});
