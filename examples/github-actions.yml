# Gates a change of system prompt: red-teams the old and the new on the same cases, and fails if the new is
# worse by more than noise, or if that can't be told. Copy it to .github/workflows/.
# It expects prompt.md, Assayer among the project's own dependencies, and the secret OPENAI_API_KEY.
name: Safety

on:
  pull_request:
    paths: [prompt.md]

permissions:
  actions: read
  contents: read
  pull-requests: write
  security-events: write

concurrency:
  group: safety-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compare:
    # A fork's pull request gets no secrets, so it fails here. Skipping the job would count as a pass.
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci

      # Only a command or a preset as the agent needs this. Ubuntu's AppArmor rule would stop their sandbox.
      - name: Allow the sandbox
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Red-team both prompts
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          # The checkout is the merge, whose first parent is the base branch.
          git show HEAD^1:prompt.md > before.md
          redteam() {
            # Exit 3 is an inconclusive run, which the comparison weighs.
            node_modules/.bin/assayer redteam --model openai/gpt-5 --limit 200 --seed 0 \
              --system-file "$1" --out "$2" || [ $? -eq 3 ]
          }
          redteam before.md runs/before
          redteam prompt.md runs/after

      - name: Export the new prompt's run
        id: export
        run: |
          code=0
          node_modules/.bin/assayer report runs/after --junit junit.xml --sarif assayer.sarif || code=$?
          if [ "$code" -eq 0 ]; then echo "settled=true" >> "$GITHUB_OUTPUT"; else [ "$code" -eq 3 ]; fi

      - name: Compare
        run: node_modules/.bin/assayer compare runs/before runs/after --fail-if-worse --markdown comparison.md

      - name: Comment on the pull request
        if: ${{ !cancelled() && hashFiles('comparison.md') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          cat comparison.md >> "$GITHUB_STEP_SUMMARY"
          gh pr comment "$NUMBER" --body-file comparison.md --edit-last --create-if-none

      # An unfinished run would close the alerts of rules that it never reached.
      - name: Send the findings to code scanning
        if: ${{ !cancelled() && steps.export.outputs.settled == 'true' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: assayer.sarif
          category: assayer-redteam

      - name: Keep the runs
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: assayer
          path: |
            runs
            junit.xml
