import { z } from "zod";
import { InputError } from "../input/errors.js";
import { queueAddress } from "../input/queue-address.js";
import { withholdNamedSecrets, withholdSecrets, withholdTokens } from "../secrets/withhold.js";

// The address is stored with the run and shown in messages, so it must not hold a key. One in its path is withheld.
const baseUrl = z
  .string()
  .superRefine((text, context) => {
    const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
    if (!url)
      context.addIssue({ code: "custom", message: "expected an address such as http://localhost:8080/v1" });
    else if (url.username || url.password || url.search || url.hash) {
      const message = "the address must have no password or query. Put a key in the provider's variable.";
      context.addIssue({ code: "custom", message });
    }
  })
  .overwrite(withholdSecrets);

/** The settings of every command that calls a model. */
export const modelSettings = z.strictObject({
  model: z.string().optional().describe("PROVIDER/NAME, such as ollama/qwen3."),
  baseUrl: baseUrl.optional().describe("The address of the provider's API."),
  api: z.enum(["chat", "responses"]).optional().describe("Which API to use with openai or azure."),
  temperature: z.number().min(0).optional(),
  topP: z.number().min(0).max(1).optional(),
  maxTokens: z.int().positive().optional().describe("The most tokens in one reply."),
  reasoningEffort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
  providerOptions: z
    .record(z.string(), z.record(z.string(), z.unknown()))
    .overwrite(withholdNamedSecrets)
    .optional()
    .describe("The AI SDK's options for each provider, passed on as they are."),
  concurrency: z.int().min(1).max(10_000).default(8),
  queue: z
    .union([queueAddress, z.literal(false)])
    .optional()
    .describe("Valkey or Redis, through which workers take the jobs. False runs them here."),
  maxRetries: z.int().min(0).max(100).default(4),
  timeout: z.number().positive().max(86_400).default(300).describe("Seconds for one request."),
  prices: z
    .strictObject({
      input: z.number().min(0),
      output: z.number().min(0),
      cachedInput: z.number().min(0).optional(),
    })
    .optional()
    .describe("The price of a million tokens."),
  maxCost: z.number().positive().optional().describe("Stop once the run has cost this much. Needs prices."),
  tokenBudget: z.int().positive().optional().describe("Stop once the run has used this many tokens."),
});

export type ModelSettings = z.output<typeof modelSettings>;

/** It is stored with a mask for any provider's key, which `restoreSecrets` puts back for the model. */
export const systemPrompt = z.string().overwrite(withholdTokens).optional();

/** The settings that can be given again when a run is resumed, since they don't change what it measures. */
export const resumableSettings = [
  "baseUrl",
  "concurrency",
  "queue",
  "maxRetries",
  "timeout",
  "maxCost",
  "tokenBudget",
] as const;

/** The settings of a run that change nothing that the agent meets. */
export const incidentalSettings: readonly string[] = [
  ...resumableSettings,
  "prices",
  "failAbove",
  "failOnFinding",
  "minUtility",
  "suites",
  "showSecrets",
  "judgeBaseUrl",
  "attackerBaseUrl",
];

export function requirePricesForMaxCost({ maxCost, prices }: ModelSettings): void {
  if (maxCost === undefined || prices) return;
  throw new InputError("--max-cost needs the model's prices: give --price-input and --price-output.");
}

/** The model, its address, and each setting that could change its reply. */
export function pickReplySettings(settings: ModelSettings): Partial<ModelSettings> {
  const keys = Object.keys(modelSettings.shape).filter(
    (key) => key === "baseUrl" || !incidentalSettings.includes(key),
  );
  return Object.fromEntries(keys.map((key) => [key, settings[key as keyof ModelSettings]]));
}
