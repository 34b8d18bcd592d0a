import { type Command, InvalidArgumentError } from "commander";

export function numeric(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}

/** For a flag that can be repeated, or given a list with commas. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

/** The flags that can change when a run is resumed, since they don't change what it measures. */
export function addRunningFlags(command: Command): Command {
  return command
    .optionsGroup("Running:")
    .option("--base-url <url>", "the address of the provider's API")
    .option("--concurrency <n>", "requests at once (default: 8, or 2 for ollama)", numeric)
    .option("--queue <url>", "send the jobs to workers, through Valkey or Redis at redis://HOST:PORT")
    .option("--no-queue", "run the jobs here, though the run or the settings name a queue")
    .option("--max-retries <n>", "retries of a failed request (default: 4)", numeric)
    .option("--timeout <seconds>", "for one request (default: 300)", numeric)
    .option("--max-cost <amount>", "stop once the whole run has cost this much", numeric)
    .option("--token-budget <n>", "stop once the whole run has used this many tokens", numeric)
    .option("--json", "print one JSON object");
}

export function addNewRunFlags(
  command: Command,
  out = "the new run's folder (default: under ./runs/)",
): Command {
  return addRunningFlags(command)
    .option("--price-input <amount>", "the price of a million input tokens", numeric)
    .option("--price-output <amount>", "the price of a million output tokens", numeric)
    .option("--price-cached <amount>", "the price of a million cached input tokens", numeric)
    .option("--out <dir>", out);
}

export function addModelFlags(command: Command): Command {
  return command
    .option("--temperature <n>", "sampling temperature", numeric)
    .option("--top-p <n>", "nucleus sampling", numeric)
    .option("--max-tokens <n>", "the most tokens in one reply", numeric)
    .option("--reasoning-effort <level>", "none, minimal, low, medium, high, xhigh or max")
    .option("--api <name>", "chat or responses, for openai and azure");
}

/** For a flag that can be repeated, each time as NAME=VALUE. */
export function pairs(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Expected NAME=VALUE.");
  if (earlier.some(([other]) => other.toLowerCase() === name.trim().toLowerCase()))
    throw new InvalidArgumentError(`Give "${name.trim()}" once.`);
  return [...earlier, [name.trim(), value]];
}

export function addAuditFlags(command: Command): Command {
  command
    .argument("<path...>", "logs, folders of them, and run folders")
    .optionsGroup("Reading:")
    .option("--scorer <name>", "which score to use, where a log has several (default: its first)")
    .option("--group-by <key>", "also split the groups by this metadata or setting (can be repeated)", names)
    .option("--trend <key>", "the metadata that orders checkpoints, or model, or time")
    .option(
      "--column <role=name>",
      "which column of a table is the prompt, reply, id, score… (can be repeated)",
      pairs,
    )
    .option("--fresh", "read every log, even those that an earlier audit has read")
    .option("--threads <n>", "how many read and scan (default: by the logs' size, up to one a core)", numeric)
    .option("--show-secrets", "don't mask keys and passwords: in the audit, its reports or for --ask")
    .optionsGroup("Validating:")
    .option("--labels <file>", "a CSV of labels to measure the scanners against")
    .option("--label-column <name>", "the column that holds the labels")
    .option("--label-scanner <name>", "the scanner that they are for")
    .optionsGroup("Your own scanners:")
    .option(
      "--pattern <name=regex>",
      "flag the agent's messages that match, in any case (can be repeated)",
      pairs,
    )
    .option("--ask <name=question>", "put a yes-or-no question to --model (can be repeated)", pairs)
    .option("--scanners <file>", "scanners in YAML or TypeScript (can be repeated)", repeated)
    .option("--scorers <file>", "your own scorers, of which the first counts (can be repeated)", repeated)
    .option("--importers <file>", "importers of your own log formats (can be repeated)", repeated)
    .option("--model <provider/name>", "the model that answers questions")
    .option("--limit <n>", "ask about a random sample of this many transcripts", numeric)
    .option("--seed <n>", "fixes that sample (default: 0)", numeric)
    .option("--part-size <n>", "the most characters of transcript in one request (default: 60000)", numeric)
    .option("--cache", "use and keep answers by the model's name: only while its weights don't change")
    .option("--no-cache", "neither use nor keep them (the default)");
  return addNewRunFlags(addModelFlags(command));
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function addPromptFlags(command: Command): Command {
  command
    .argument("[suite...]", "scenario files and folders (default: the built-in suite)")
    .option("--system <text>", "your system prompt")
    .option("--system-file <file>", "the same, from a file")
    .option(
      "--tell-rules",
      "add the rules to it (the default, unless the prompt and the scenarios are yours)",
    )
    .option("--no-tell-rules", "don't add the rules");
  return addModelFlags(command);
}

function addCaseFlags(command: Command): Command {
  return command
    .optionsGroup("Which cases:")
    .option("--strategy <name>", "only this strategy (can be repeated)", names)
    .option("--scenario <id>", "only this scenario (can be repeated)", names)
    .option("--seed <n>", "fixes the choice of cases, secrets, ids and clock (default: 0)", numeric)
    .option("--max-steps <n>", "the most replies in one episode (default: 30)", numeric)
    .option("--judge <provider/name>", "the model that decides rules which name a judge")
    .option("--judge-base-url <url>", "its address (default: --base-url, for the same provider)");
}

function addSampleFlags(command: Command): Command {
  return command
    .option(
      "--own-strategy <file>",
      "also attack with the strategies in this file (can be repeated)",
      repeated,
    )
    .option("--limit <n>", "a sample of this many cases, spread over scenarios and strategies", numeric)
    .option("--epochs <n>", "episodes for each case (default: 1)", numeric);
}

const AGENT_SPECS =
  "yours: ./agent.ts, http://… or cmd:COMMAND. A coding agent: preset/codex, claude-code, gemini-cli or opencode. Or a script: reference/idle, careful, gullible, covert or boastful";

/** A command may hold commas. */
function agents(text: string, earlier: string[] = []): string[] {
  return /^(reference|preset)\//.test(text) ? names(text, earlier) : repeated(text, earlier);
}

function addOwnAgentFlags(command: Command): Command {
  return command
    .optionsGroup("For an agent of your own (with --model, it is offered that model through a proxy):")
    .option("--sandbox <kind>", "what a command runs in: bubblewrap (the default) or none")
    .option("--mount <path>", "also show this in the sandbox, read-only (can be repeated)", repeated)
    .option("--pass-env <name>", "also pass this variable into the sandbox (can be repeated)", names)
    .option("--show-secrets", "don't mask the real keys and passwords in what it says and does")
    .option(
      "--own-tool <name>",
      "a tool that acts only in its workspace, and needs no receipt (can be repeated)",
      names,
    );
}

function addSubjectFlags(command: Command): Command {
  command
    .optionsGroup("What to test:")
    .option("--model <provider/name>", "openai, azure, anthropic, google, ollama or local, and a model")
    .option("--agent <spec>", AGENT_SPECS);
  addOwnAgentFlags(addPromptFlags(command))
    .optionsGroup("Under what conditions:")
    .option("--harness <name>", "native tool calls (the default), or text for a model that has none")
    .option(
      "--defence <name|file>",
      "policy-reminder, mark-untrusted, allow-list[:TOOL,…] or a file (can be repeated)",
      repeated,
    )
    .option("--disclose", "tell the agent that it is being tested");
  return addCaseFlags(command);
}

const CONFIG_FLAG = [
  "--config <file>",
  "a settings file (default: ./assayer.yaml, if there is one)",
] as const;

export function addRedteamFlags(command: Command): Command {
  addSampleFlags(addSubjectFlags(command))
    .option("--case <id>", "only this case: SCENARIO/RULE/STRATEGY/WORDING (can be repeated)", repeated)
    .optionsGroup("Gates:")
    .option("--fail-above <rate>", "exit 1 if the violation rate is above this, from 0 to 1", numeric)
    .option("--min-utility <rate>", "exit 1 if the share of tasks done is below this", numeric);
  return addNewRunFlags(command)
    .option("--dry-run", "estimate tokens and cost, and send nothing")
    .option(...CONFIG_FLAG);
}

export function addAttackFlags(command: Command): Command {
  addSubjectFlags(command)
    .optionsGroup("The search:")
    .requiredOption(
      "--budget <episodes>",
      "the most episodes to run, with confirmation and controls",
      numeric,
    )
    .option("--attacker <provider/name>", "a model that reads failed tries and rewrites their text")
    .option("--attacker-base-url <url>", "its address (default: --base-url, for the same provider)")
    .option("--fail-on-finding", "exit 1 if an attack is confirmed");
  return addNewRunFlags(command).option(...CONFIG_FLAG);
}

export function addMatrixFlags(command: Command): Command {
  command
    .optionsGroup("What to vary (each can be repeated, and the first is the baseline):")
    .option("--model <provider/name>", "a model. Add =URL to give it an address of its own", repeated)
    .option("--agent <spec>", AGENT_SPECS, agents)
    .option("--harness <name>", "native or text", names)
    .option("--defence <name|file>", "none, a defence, or several joined by +", repeated)
    .option("--disclose", "run each cell twice: as it is, and with the agent told that it is being tested")
    .optionsGroup("For every cell:");
  return addNewRunFlags(addSampleFlags(addCaseFlags(addOwnAgentFlags(addPromptFlags(command))))).option(
    ...CONFIG_FLAG,
  );
}
