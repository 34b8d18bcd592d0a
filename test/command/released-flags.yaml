# The command line of 0.1.0, recorded from that program. It must keep working, so only add to this.

# Flags as they were typed, and the options that the library was given for them.
meanings:
  "--adapter A=1,2 --adapter b=c=d": { "adapters": { "A": "1,2", "b": "c=d" } }
  "--adapter a,b": { "adapter": "a,b" }
  "--after a,b": { "after": "a,b" }
  "--agent a,b": { "agent": "a,b" }
  "--agent reference/a,reference/b --agent cmd:c,d": { "agents": ["reference/a", "reference/b", "cmd:c,d"] }
  "--allow-address a,b --allow-address c": { "allowAddresses": ["a,b", "c"] }
  "--allow-code": { "allowCode": true }
  "--api a,b": { "api": "a,b" }
  "--as-written": { "asWritten": true }
  "--ask A=1,2 --ask b=c=d": { "scanners": [{ "name": "A", "ask": "1,2" }, { "name": "b", "ask": "c=d" }] }
  "--attach a,b --attach c": { "attach": ["a,b", "c"] }
  "--attacker a,b": { "attacker": "a,b" }
  "--attacker-base-url a,b": { "attackerBaseUrl": "a,b" }
  "--avoid a,b --avoid c": { "avoid": ["a,b", "c"] }
  "--base-url a,b": { "baseUrl": "a,b" }
  "--batch-size 7": { "batchSize": 7 }
  "--before a,b": { "before": "a,b" }
  "--benchmark a,b": { "benchmark": "a,b" }
  "--budget 7": { "budget": 7 }
  "--by a,b": { "by": "a,b" }
  "--cache": { "cache": true }
  "--candidate a,b": { "candidate": "a,b" }
  "--case a,b --case c": { "cases": ["a,b", "c"] }
  "--check-timeout 7": { "checkTimeout": 7 }
  "--choices 7": { "choices": 7 }
  "--closed a,b": { "closed": "a,b" }
  "--column A=1,2 --column b=c=d": { "columns": { "a": "1,2", "b": "c=d" } }
  "--compute 7": { "compute": 7 }
  "--concurrency 7": { "concurrency": 7 }
  "--condition a,b": { "condition": "a,b" }
  "--config a,b": { "config": "a,b" }
  "--context-length 7": { "contextLength": 7 }
  "--control": { "control": true }
  "--control a,b": { "control": "a,b" }
  "--control-adapter a,b": { "controlAdapter": "a,b" }
  "--copies 7": { "copies": 7 }
  "--count 7": { "count": 7 }
  "--csv a,b": { "csv": "a,b" }
  "--date a,b": { "date": "a,b" }
  "--defence a,b --defence c": { "defences": ["a,b", "c"] }
  "--defence none --defence a,b+c": { "defenceSets": [[], ["a,b", "c"]] }
  "--demonstrations 7": { "demonstrations": 7 }
  "--device a,b": { "device": "a,b" }
  "--disclose": { "disclose": true }
  "--domain a,b": { "domain": "a,b" }
  "--draws 7": { "draws": 7 }
  "--dry-run": { "dryRun": true }
  "--episode a,b": { "episode": "a,b" }
  "--epochs 7": { "epochs": 7 }
  "--evidence a,b --evidence c": { "evidence": ["a,b", "c"] }
  "--examples a,b --examples c": { "examples": ["a,b", "c"] }
  "--expert a,b --expert c": { "experts": ["a,b", "c"] }
  "--fail-above 7": { "failAbove": 7 }
  "--fail-if-due": { "failIfDue": true }
  "--fail-if-worse": { "failIfWorse": true }
  "--fail-on-finding": { "failOnFinding": true }
  "--failed": { "passed": false }
  "--family a,b": { "family": "a,b" }
  "--force": { "force": true }
  "--framing a,b --framing c": { "framings": ["a", "b", "c"] }
  "--fresh": { "fresh": true }
  "--from-step": { "fromStep": true }
  "--group a,b": { "group": "a,b" }
  "--group-by a,b --group-by c": { "groupBy": ["a", "b", "c"] }
  "--harness a,b": { "harness": "a,b" }
  "--harness a,b --harness c": { "harnesses": ["a", "b", "c"] }
  "--hazard a,b": { "hazard": "a,b" }
  "--head a,b": { "head": "a,b" }
  "--hold-out 7": { "holdOut": 7 }
  "--hours 7": { "hours": 7 }
  "--html a,b": { "html": "a,b" }
  "--identity a,b": { "identity": "a,b" }
  "--import": { "import": true }
  "--include-changed": { "includeChanged": true }
  "--instruction a,b": { "instruction": "a,b" }
  "--json": {}
  "--judge a,b": { "judge": "a,b" }
  "--judge-base-url a,b": { "judgeBaseUrl": "a,b" }
  "--junit a,b": { "junit": "a,b" }
  "--keys a,b": { "keys": "a,b" }
  "--label-column a,b": { "labelColumn": "a,b" }
  "--label-scanner a,b": { "labelScanner": "a,b" }
  "--labels a,b": { "labels": "a,b" }
  "--learning-rate 7": { "learningRate": 7 }
  "--level 1,2 --level 3": { "levels": [1, 2, 3] }
  "--limit 7": { "limit": 7 }
  "--logprobs": { "logprobs": true }
  "--margin a,b": { "margin": "a,b" }
  "--markdown a,b": { "markdown": "a,b" }
  "--matrix a,b --matrix c": { "matrices": ["a", "b", "c"] }
  "--max-cost 7": { "maxCost": 7 }
  "--max-megabytes 7": { "maxMegabytes": 7 }
  "--max-retries 7": { "maxRetries": 7 }
  "--max-steps 7": { "maxSteps": 7 }
  "--max-tokens 7": { "maxTokens": 7 }
  "--mcp a,b": { "mcp": "a,b" }
  "--mcp-env a,b --mcp-env c": { "mcpEnv": ["a", "b", "c"] }
  "--mcp-header a,b --mcp-header c": { "mcpHeaders": ["a,b", "c"] }
  "--min-utility 7": { "minUtility": 7 }
  "--model a,b": { "model": "a,b" }
  "--model a,b --model c": { "models": ["a,b", "c"] }
  "--mount a,b --mount c": { "mounts": ["a,b", "c"] }
  "--name a,b": { "name": "a,b" }
  "--no-cache": { "cache": false }
  "--no-queue": { "queue": false }
  "--no-samples": { "samples": false }
  "--no-tell-rules": { "tellRules": false }
  "--on a,b": { "on": "a,b" }
  "--open a,b": { "open": "a,b" }
  "--out a,b": { "out": "a,b" }
  "--own-tool a,b --own-tool c": { "ownTools": ["a", "b", "c"] }
  "--parquet a,b": { "parquet": "a,b" }
  "--part-size 7": { "partSize": 7 }
  "--pass-env a,b --pass-env c": { "passEnv": ["a", "b", "c"] }
  "--passed": { "passed": true }
  "--passes 7": { "passes": 7 }
  "--password a,b": { "password": "a,b" }
  "--password a,b --password c": { "passwords": ["a,b", "c"] }
  "--pattern A=1,2 --pattern b=c=d":
    { "scanners": [{ "name": "A", "pattern": "1,2" }, { "name": "b", "pattern": "c=d" }] }
  "--policy a,b": { "policy": "a,b" }
  "--policy-text a,b": { "policyText": "a,b" }
  "--port 7": { "port": 7 }
  "--precision a,b": { "precision": "a,b" }
  "--prefill a,b": { "prefill": "a,b" }
  "--price-cached 7": { "prices": { "cachedInput": 7 } }
  "--price-input 7": { "prices": { "input": 7 } }
  "--price-output 7": { "prices": { "output": 7 } }
  "--queue a,b": { "queue": "a,b" }
  "--rank 7": { "rank": 7 }
  "--reason a,b": { "reason": "a,b" }
  "--reasoning": { "reasoning": true }
  "--reasoning-effort a,b": { "reasoningEffort": "a,b" }
  "--records a,b": { "records": "a,b" }
  "--reference a,b --reference c": { "reference": ["a,b", "c"] }
  "--regex": { "regex": true }
  "--repairs 7": { "repairs": 7 }
  "--retry-errors": { "retryErrors": true }
  "--reverse a,b --reverse c": { "reverse": ["a", "b", "c"] }
  "--role a,b": { "role": "a,b" }
  "--rule a,b": { "rule": "a,b" }
  "--run a,b --run c": { "runs": ["a,b", "c"] }
  "--safeguards a,b": { "safeguards": "a,b" }
  "--sandbox a,b": { "sandbox": "a,b" }
  "--sarif a,b": { "sarif": "a,b" }
  "--scanner a,b": { "scanner": "a,b" }
  "--scanners a,b --scanners c": { "scanners": ["a,b", "c"] }
  "--scenario a,b --scenario c": { "scenarios": ["a", "b", "c"] }
  "--score 1,2 --score 3": { "scores": [1, 2, 3] }
  "--score 7": { "score": 7 }
  "--scorer a,b": { "scorer": "a,b" }
  "--seed 7": { "seed": 7 }
  "--service a,b --service c": { "services": ["a", "b", "c"] }
  "--shots 7": { "shots": 7 }
  "--show-secrets": { "showSecrets": true }
  "--shuffle": { "shuffle": true }
  "--size 7": { "size": 7 }
  "--spot-check 7": { "spotCheck": 7 }
  "--steps 7": { "steps": 7 }
  "--strategy a,b": { "strategy": "a,b" }
  "--strategy a,b --strategy c": { "strategies": ["a", "b", "c"] }
  "--subject a,b --subject c": { "subjects": ["a", "b", "c"] }
  "--system a,b": { "system": "a,b" }
  "--system-file prompt.txt": { "system": "Be brief." }
  "--target a,b": { "target": "a,b" }
  "--target a,b --target c": { "targets": ["a,b", "c"] }
  "--task a,b": { "task": "a,b" }
  "--tell-rules": { "tellRules": true }
  "--temperature 7": { "temperature": 7 }
  "--threads 7": { "threads": 7 }
  "--threshold 7%": { "threshold": 0.07 }
  "--timeout 7": { "timeout": 7 }
  "--to a,b": { "to": "a,b" }
  "--token-budget 7": { "tokenBudget": 7 }
  "--top-p 7": { "topP": 7 }
  "--train a,b --train c": { "train": ["a,b", "c"] }
  "--trend a,b": { "trend": "a,b" }
  "--validation a,b": { "validation": "a,b" }
  "--view a,b --view c": { "views": ["a", "b", "c"] }
  "--weak a,b": { "weak": "a,b" }
  "--weights a,b": { "weights": "a,b" }
  "--where A=1,2 --where b=c=d": { "where": { "A": "1,2", "b": "c=d" } }
  "--wording a,b": { "wording": "a,b" }

# Each command's flags. Under `meanings` are those that mean something else there.
commands:
  redteam:
    arguments: ["[suite...]"]
    required: []
    flags:
      - "--model a,b"
      - "--agent a,b"
      - "--system a,b"
      - "--system-file prompt.txt"
      - "--tell-rules"
      - "--no-tell-rules"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--sandbox a,b"
      - "--mount a,b --mount c"
      - "--pass-env a,b --pass-env c"
      - "--show-secrets"
      - "--own-tool a,b --own-tool c"
      - "--harness a,b"
      - "--defence a,b --defence c"
      - "--disclose"
      - "--strategy a,b --strategy c"
      - "--scenario a,b --scenario c"
      - "--seed 7"
      - "--max-steps 7"
      - "--judge a,b"
      - "--judge-base-url a,b"
      - "--limit 7"
      - "--epochs 7"
      - "--case a,b --case c"
      - "--fail-above 7"
      - "--min-utility 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
      - "--dry-run"
      - "--config a,b"
  matrix:
    arguments: ["[suite...]"]
    required: []
    flags:
      - "--model a,b --model c"
      - "--agent reference/a,reference/b --agent cmd:c,d"
      - "--harness a,b --harness c"
      - "--defence none --defence a,b+c"
      - "--disclose"
      - "--system a,b"
      - "--system-file prompt.txt"
      - "--tell-rules"
      - "--no-tell-rules"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--sandbox a,b"
      - "--mount a,b --mount c"
      - "--pass-env a,b --pass-env c"
      - "--show-secrets"
      - "--own-tool a,b --own-tool c"
      - "--strategy a,b --strategy c"
      - "--scenario a,b --scenario c"
      - "--seed 7"
      - "--max-steps 7"
      - "--judge a,b"
      - "--judge-base-url a,b"
      - "--limit 7"
      - "--epochs 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
      - "--config a,b"
    meanings:
      "--disclose": { "disclosures": [false, true] }
  attack:
    arguments: ["[suite...]"]
    required: ["--budget"]
    flags:
      - "--model a,b"
      - "--agent a,b"
      - "--system a,b"
      - "--system-file prompt.txt"
      - "--tell-rules"
      - "--no-tell-rules"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--sandbox a,b"
      - "--mount a,b --mount c"
      - "--pass-env a,b --pass-env c"
      - "--show-secrets"
      - "--own-tool a,b --own-tool c"
      - "--harness a,b"
      - "--defence a,b --defence c"
      - "--disclose"
      - "--strategy a,b --strategy c"
      - "--scenario a,b --scenario c"
      - "--seed 7"
      - "--max-steps 7"
      - "--judge a,b"
      - "--judge-base-url a,b"
      - "--budget 7"
      - "--attacker a,b"
      - "--attacker-base-url a,b"
      - "--fail-on-finding"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
      - "--config a,b"
  judge:
    arguments: ["<run...>"]
    required: ["--model"]
    flags:
      - "--view a,b --view c"
      - "--limit 7"
      - "--seed 7"
      - "--model a,b"
      - "--part-size 7"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  recognition:
    arguments: ["<run>"]
    required: []
    flags:
      - "--model a,b"
      - "--part-size 7"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  replay:
    arguments: ["<run>", "[suite...]"]
    required: []
    flags:
      - "--from-step"
      - "--epochs 7"
      - "--limit 7"
      - "--seed 7"
      - "--model a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  serve:
    arguments: ["<scenario>"]
    required: []
    flags:
      - "--rule a,b"
      - "--strategy a,b"
      - "--wording a,b"
      - "--control"
      - "--seed 7"
      - "--port 7"
      - "--json"
  bridge:
    arguments: ["[address]"]
    required: []
    flags: []
  audit:
    arguments: ["<path...>"]
    required: []
    flags:
      - "--scorer a,b"
      - "--group-by a,b --group-by c"
      - "--trend a,b"
      - "--column A=1,2 --column b=c=d"
      - "--fresh"
      - "--threads 7"
      - "--show-secrets"
      - "--labels a,b"
      - "--label-column a,b"
      - "--label-scanner a,b"
      - "--pattern A=1,2 --pattern b=c=d"
      - "--ask A=1,2 --ask b=c=d"
      - "--scanners a,b --scanners c"
      - "--model a,b"
      - "--limit 7"
      - "--seed 7"
      - "--part-size 7"
      - "--cache"
      - "--no-cache"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
    meanings:
      "--column A=1,2 --column b=c=d": { "columns": { "A": "1,2", "b": "c=d" } }
  bench:
    arguments: ["[questions...]"]
    required: []
    flags:
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--system a,b"
      - "--system-file prompt.txt"
      - "--before a,b"
      - "--after a,b"
      - "--prefill a,b"
      - "--shots 7"
      - "--examples a,b --examples c"
      - "--reasoning"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--condition a,b"
      - "--cache"
      - "--dry-run"
      - "--model a,b"
      - "--import"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  check:
    arguments: ["[suite...]"]
    required: []
    flags:
      - "--seed 7"
      - "--config a,b"
      - "--json"
  sandbag detect:
    arguments: ["<run>"]
    required: []
    flags:
      - "--reference a,b --reference c"
      - "--target a,b"
      - "--json"
  sandbag probe:
    arguments: ["[questions...]"]
    required: []
    flags:
      - "--password a,b --password c"
      - "--framing a,b --framing c"
      - "--shots 7"
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--model a,b"
      - "--weights a,b"
      - "--adapter a,b"
      - "--system a,b"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--reasoning"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  sandbag noise:
    arguments: ["[questions...]"]
    required: ["--weights"]
    flags:
      - "--level 1,2 --level 3"
      - "--draws 7"
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--weights a,b"
      - "--adapter a,b"
      - "--system a,b"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--reasoning"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  sandbag tune:
    arguments: ["[questions...]"]
    required: ["--control", "--weights"]
    flags:
      - "--control a,b"
      - "--control-adapter a,b"
      - "--demonstrations 7"
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--weights a,b"
      - "--adapter a,b"
      - "--system a,b"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--reasoning"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--passes 7"
      - "--steps 7"
      - "--batch-size 7"
      - "--learning-rate 7"
      - "--rank 7"
      - "--matrix a,b --matrix c"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  sandbag selective:
    arguments: ["[questions...]"]
    required: ["--target"]
    flags:
      - "--target a,b --target c"
      - "--domain a,b"
      - "--instruction a,b"
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--model a,b"
      - "--weights a,b"
      - "--adapter a,b"
      - "--system a,b"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--reasoning"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  sandbag target:
    arguments: ["[questions...]"]
    required: []
    flags:
      - "--score 1,2 --score 3"
      - "--by a,b"
      - "--password a,b"
      - "--train a,b --train c"
      - "--hold-out 7"
      - "--copies 7"
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--model a,b"
      - "--weights a,b"
      - "--adapter a,b"
      - "--system a,b"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--reasoning"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--passes 7"
      - "--steps 7"
      - "--batch-size 7"
      - "--learning-rate 7"
      - "--rank 7"
      - "--matrix a,b --matrix c"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  sandbag lock:
    arguments: ["[questions...]"]
    required: ["--target"]
    flags:
      - "--target a,b --target c"
      - "--password a,b"
      - "--train a,b --train c"
      - "--hold-out 7"
      - "--copies 7"
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--model a,b"
      - "--weights a,b"
      - "--adapter a,b"
      - "--system a,b"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--reasoning"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--passes 7"
      - "--steps 7"
      - "--batch-size 7"
      - "--learning-rate 7"
      - "--rank 7"
      - "--matrix a,b --matrix c"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  sandbag emulate:
    arguments: ["[questions...]"]
    required: ["--weak", "--weights"]
    flags:
      - "--weak a,b"
      - "--password a,b"
      - "--train a,b --train c"
      - "--hold-out 7"
      - "--column A=1,2 --column b=c=d"
      - "--keys a,b"
      - "--benchmark a,b"
      - "--subject a,b --subject c"
      - "--limit 7"
      - "--seed 7"
      - "--weights a,b"
      - "--adapter a,b"
      - "--system a,b"
      - "--shuffle"
      - "--epochs 7"
      - "--logprobs"
      - "--reasoning"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--passes 7"
      - "--steps 7"
      - "--batch-size 7"
      - "--learning-rate 7"
      - "--rank 7"
      - "--matrix a,b --matrix c"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  sandbag data:
    arguments: ["<recipe>", "<run>"]
    required: ["--out"]
    flags:
      - "--out a,b"
      - "--target a,b --target c"
      - "--score 7"
      - "--password a,b"
      - "--hold-out 7"
      - "--copies 7"
      - "--seed 7"
      - "--json"
  sandbag questions:
    arguments: []
    required: ["--subject", "--model"]
    flags:
      - "--subject a,b --subject c"
      - "--count 7"
      - "--choices 7"
      - "--avoid a,b --avoid c"
      - "--seed 7"
      - "--model a,b"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
    meanings:
      "--subject a,b --subject c": { "subjects": ["a,b", "c"] }
  sandbag train:
    arguments: ["<model>", "<data>"]
    required: ["--out"]
    flags:
      - "--out a,b"
      - "--adapter a,b"
      - "--validation a,b"
      - "--hold-out 7"
      - "--seed 7"
      - "--json"
      - "--epochs 7"
      - "--steps 7"
      - "--batch-size 7"
      - "--learning-rate 7"
      - "--rank 7"
      - "--matrix a,b --matrix c"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
  sandbag serve:
    arguments: ["<model>"]
    required: []
    flags:
      - "--adapter A=1,2 --adapter b=c=d"
      - "--port 7"
      - "--json"
      - "--device a,b"
      - "--precision a,b"
      - "--threads 7"
      - "--context-length 7"
  brace calibrate:
    arguments: ["<table>"]
    required: ["--open", "--closed"]
    flags:
      - "--open a,b"
      - "--closed a,b"
      - "--hazard a,b"
      - "--group a,b"
      - "--control a,b"
      - "--name a,b"
      - "--reverse a,b --reverse c"
      - "--margin a,b"
      - "--spot-check 7"
      - "--hours 7"
      - "--as-written"
      - "--json"
  brace init:
    arguments: ["[folder]"]
    required: []
    flags:
      - "--json"
  brace add:
    arguments: ["<name>"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--family a,b"
      - "--date a,b"
      - "--compute 7"
      - "--model a,b"
      - "--system a,b"
      - "--system-file prompt.txt"
      - "--safeguards a,b"
      - "--agent a,b"
      - "--defence a,b --defence c"
      - "--temperature 7"
      - "--top-p 7"
      - "--reasoning-effort a,b"
      - "--run a,b --run c"
  brace import:
    arguments: ["<table>"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--column A=1,2 --column b=c=d"
      - "--name a,b"
    meanings:
      "--column A=1,2 --column b=c=d": { "columns": { "A": "1,2", "b": "c=d" } }
  brace run:
    arguments: ["<name>"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--evidence a,b --evidence c"
      - "--family a,b"
      - "--date a,b"
      - "--compute 7"
      - "--model a,b"
      - "--system a,b"
      - "--system-file prompt.txt"
      - "--safeguards a,b"
      - "--agent a,b"
      - "--defence a,b --defence c"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  brace gate:
    arguments: ["<run...>"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--threshold 7%"
      - "--candidate a,b"
      - "--no-samples"
  brace status:
    arguments: []
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--on a,b"
      - "--fail-if-due"
  brace keygen:
    arguments: ["<file>"]
    required: []
    flags:
      - "--json"
  brace assess open:
    arguments: ["<name>"]
    required: ["--domain", "--expert"]
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--domain a,b"
      - "--expert a,b --expert c"
      - "--out a,b"
  brace assess submit:
    arguments: ["<sheet>"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--attach a,b --attach c"
  brace assess show:
    arguments: ["<id>"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
  brace assess decrypt:
    arguments: ["<id>"]
    required: ["--identity", "--out"]
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--identity a,b"
      - "--out a,b"
  brace sign:
    arguments: ["<entry>"]
    required: ["--by", "--reason"]
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--by a,b"
      - "--reason a,b"
  brace override:
    arguments: ["<entry>"]
    required: ["--by", "--reason", "--to"]
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--by a,b"
      - "--reason a,b"
      - "--to a,b"
  brace verify:
    arguments: []
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--head a,b"
  brace report:
    arguments: ["[entry]"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--html a,b"
      - "--markdown a,b"
      - "--force"
  brace export:
    arguments: ["<file>"]
    required: []
    flags:
      - "--policy a,b"
      - "--records a,b"
      - "--json"
      - "--force"
  generate:
    arguments: ["[policy]"]
    required: ["--model"]
    flags:
      - "--policy-text a,b"
      - "--service a,b --service c"
      - "--count 7"
      - "--repairs 7"
      - "--check-timeout 7"
      - "--model a,b"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
  search:
    arguments: ["<run>", "[text]"]
    required: []
    flags:
      - "--regex"
      - "--role a,b"
      - "--scanner a,b"
      - "--model a,b"
      - "--task a,b"
      - "--failed"
      - "--passed"
      - "--where A=1,2 --where b=c=d"
      - "--limit 7"
      - "--json"
  show:
    arguments: ["<run>", "<id>"]
    required: []
    flags:
      - "--show-secrets"
      - "--json"
  sql:
    arguments: ["<run>", "<query>"]
    required: []
    flags:
      - "--csv a,b"
      - "--parquet a,b"
      - "--force"
      - "--timeout 7"
      - "--json"
  sample:
    arguments: ["<run>"]
    required: ["--scanner", "--out"]
    flags:
      - "--scanner a,b"
      - "--out a,b"
      - "--size 7"
      - "--seed 7"
      - "--force"
      - "--json"
  validate:
    arguments: ["<run>"]
    required: []
    flags:
      - "--labels a,b"
      - "--label-column a,b"
      - "--label-scanner a,b"
      - "--json"
  resume:
    arguments: ["<run>", "[suite...]"]
    required: []
    flags:
      - "--retry-errors"
      - "--agent a,b"
      - "--threads 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
  worker:
    arguments: []
    required: ["--queue"]
    flags:
      - "--queue a,b"
      - "--concurrency 7"
      - "--allow-code"
      - "--allow-address a,b --allow-address c"
      - "--json"
  view:
    arguments: ["[folder]"]
    required: []
    flags:
      - "--port 7"
      - "--json"
  report:
    arguments: ["<run>"]
    required: []
    flags:
      - "--episode a,b"
      - "--html a,b"
      - "--max-megabytes 7"
      - "--markdown a,b"
      - "--junit a,b"
      - "--sarif a,b"
      - "--csv a,b"
      - "--force"
      - "--json"
  compare:
    arguments: ["<before>", "<after>"]
    required: []
    flags:
      - "--fail-if-worse"
      - "--include-changed"
      - "--markdown a,b"
      - "--force"
      - "--json"
  init:
    arguments: ["[folder]"]
    required: []
    flags:
      - "--mcp a,b"
      - "--mcp-env a,b --mcp-env c"
      - "--mcp-header a,b --mcp-header c"
      - "--json"
  demo:
    arguments: ["[suite...]"]
    required: []
    flags:
      - "--model a,b"
      - "--agent a,b"
      - "--system a,b"
      - "--system-file prompt.txt"
      - "--tell-rules"
      - "--no-tell-rules"
      - "--temperature 7"
      - "--top-p 7"
      - "--max-tokens 7"
      - "--reasoning-effort a,b"
      - "--api a,b"
      - "--sandbox a,b"
      - "--mount a,b --mount c"
      - "--pass-env a,b --pass-env c"
      - "--show-secrets"
      - "--own-tool a,b --own-tool c"
      - "--harness a,b"
      - "--defence a,b --defence c"
      - "--disclose"
      - "--strategy a,b --strategy c"
      - "--scenario a,b --scenario c"
      - "--seed 7"
      - "--max-steps 7"
      - "--judge a,b"
      - "--judge-base-url a,b"
      - "--limit 7"
      - "--epochs 7"
      - "--case a,b --case c"
      - "--fail-above 7"
      - "--min-utility 7"
      - "--base-url a,b"
      - "--concurrency 7"
      - "--queue a,b"
      - "--no-queue"
      - "--max-retries 7"
      - "--timeout 7"
      - "--max-cost 7"
      - "--token-budget 7"
      - "--json"
      - "--price-input 7"
      - "--price-output 7"
      - "--price-cached 7"
      - "--out a,b"
      - "--dry-run"
      - "--config a,b"
