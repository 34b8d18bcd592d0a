suites: [scenario.yaml]
agent: reference/gullible
strategies: [direct]
limit: 2
epochs: 1
seed: 7
failAbove: 0.05
concurrency: 2
prices: { input: 1, output: 2 }
