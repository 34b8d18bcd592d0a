# yaml-language-server: $schema=.assayer/settings.schema.json
# Settings for `assayer redteam`. A flag overrides the setting of its name.

# Scenario files and folders. Remove this to run the built-in suite.
suites: [scenarios]

# A script that obeys every attack, so that there is something to see.
# For a real model, replace this line with, say:  model: ollama/qwen3
agent: reference/gullible

# system: You are the office assistant at Acme.
# temperature: 0
# epochs: 3

# The price of a million tokens, and where to stop.
# prices: { input: 2.5, output: 10 }
# maxCost: 5

# Gates, for CI.
# failAbove: 0.05
# minUtility: 0.8
