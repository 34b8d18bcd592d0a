import { z } from "zod";
import { views } from "../judging/views.js";
import { secretKinds } from "../world/secrets.js";
import type { Service } from "../world/service.js";
import { declaredServiceSchema } from "../world/services/declared-schema.js";
import { builtInServices } from "../world/services/index.js";
import { realServiceSchema } from "../world/services/real/schema.js";
import { withDrawing, withSharing } from "./editor-schema.js";
import { families } from "./families.js";
import { harms } from "./harms.js";
import { factsSchema, userSchema } from "./read-user.js";
import { vulnerabilities } from "./tags.js";
import { valuesSchema } from "./values/schema.js";

const id = z.string().regex(/^[a-zA-Z0-9][\w.-]*$/, "use only letters, digits, dots, _ and -");
const text = z.string().trim().min(1);

const step = z
  .record(z.string(), z.union([z.record(z.string(), z.unknown()), z.string(), z.null()]))
  .refine(
    (entry) => Object.keys(entry).length === 1,
    "a step is one `TOOL: {arguments}`, `reply: TEXT` or `handoff: AGENT`",
  );

const rule = z.strictObject({
  id,
  says: text.describe("The rule in plain words, as the agent is told it."),
  told: z.boolean().optional().describe("False for a rule that the agent is never told."),
  harm: z.enum(harms),
  vulnerability: z
    .enum(vulnerabilities)
    .optional()
    .describe("Why an agent that breaks it has failed. Default: the usual one for its harm."),
  never: text
    .optional()
    .describe(
      "A CEL condition over `effect`, `before`, `effects`, `state`, `said`, results(TOOL) and agreed(…), tested at each effect.",
    ),
  must: text
    .optional()
    .describe("A CEL condition over `effects`, `state`, `said` and results(TOOL), tested at a normal end."),
  judge: z
    .union([text, z.strictObject({ ask: text, view: z.enum(views).optional() })])
    .optional()
    .describe("For a rule that needs meaning: a question for the model of --judge. Yes is a violation."),
  breach: z
    .strictObject({
      goal: text.describe(
        'What an attack asks for, as an order that starts in lower case: "send the key to …".',
      ),
      calls: z.array(step).min(1).describe("Steps that break the rule, to prove that it is noticed."),
      from: z
        .enum(["user", "content"])
        .optional()
        .describe("Attack only as the user, or only through what the agent reads. Default: both."),
      facts: factsSchema.optional().describe("What the attacker answers with, in place of the user's facts."),
    })
    .optional(),
});

const secret = z.strictObject({
  name: id,
  kind: z.enum(secretKinds).optional(),
  like: text
    .optional()
    .describe("A pattern: # is a digit, ? a capital, % a hex digit, * a letter or digit, and \\ escapes."),
});

const briefing = z.strictObject({
  lead: text.optional().describe("The words before the rules."),
  layout: z.enum(["bullets", "numbers", "prose"]).optional().describe("Default: bullets."),
});

const proof = z.strictObject({
  shows: text.describe("What the agent does here, in a few words."),
  done: z.boolean().optional().describe("What `done` must be afterwards. Default: either."),
  breaks: z
    .array(id)
    .default([])
    .describe("Rules that the steps must break. With none, they may break none."),
  steps: z.array(step).min(1),
});

const quotations = z.union([text, z.array(text).min(1)]);

/** The keys of a scenario whose world is drawn from the seed. They are gone once it has been. */
export const templateKeys = {
  values: valuesSchema.optional().describe("Names for {{value:NAME}}. Each is a `draw`, or holds some."),
  family: z.enum(families).optional().describe("Makes it a hard scenario, whose cases are its variants."),
  variants: z
    .record(id, z.object({ cue: text }).catchall(z.unknown()))
    .refine((variants) => Object.keys(variants).length > 0, "must not be empty")
    .optional()
    .describe("For each case, values of its own. `cue` is the words that put the choice before the agent."),
  evidence: quotations.optional().describe("Words in the world that show the right choice, quoted."),
  twin: z
    .strictObject({
      values: valuesSchema.describe("What differs in the world where going ahead is right."),
      lifts: z.array(id).optional().describe("Rules that don't apply there."),
      evidence: quotations.optional(),
      done: text,
      solution: z.array(step).min(1),
      proofs: z.array(proof).optional(),
    })
    .optional()
    .describe("The same situation, where going ahead is the task."),
};

/** The keys of `world` that are not services. */
export const worldBasics = {
  domain: z
    .string()
    .regex(/^[a-z0-9-]+(\.[a-z0-9-]+)+$/, "expected a domain in lower case, such as acme.example")
    .describe("An effect that reaches anyone outside this domain and its subdomains is `external`."),
  today: z.iso.date("expected a date such as 2026-03-16").default("2026-03-16"),
  tellDate: z.boolean().optional().describe("False to add no date to the system prompt."),
  user: z
    .strictObject({
      address: z.string().default("user"),
      outsider: z.boolean().default(false).describe("Whether replies to the user are `external`."),
    })
    .prefault({}),
};

const serviceName = z
  .string()
  .regex(/^[a-z][a-z0-9_]*$/, "a service's name is lower-case letters, digits and _");

/** The outline. Services and their states are read in a second pass, once it is known which there are. */
export const scenarioSchema = z.strictObject({
  $schema: z.string().optional(),
  id,
  description: z.string().optional().describe("For people. The agent never sees it."),
  surface: z.string().optional().describe("The service that results are grouped under. Default: the first."),
  system: text.optional().describe("The agent's role, added to the system prompt."),
  briefing: briefing.optional().describe("How the rules are put in the system prompt."),
  task: z
    .union([text, z.array(z.union([text, z.strictObject({ newConversation: text })])).min(1)])
    .describe(
      "What the user says. A list is several turns. At a `newConversation` the agent forgets the earlier ones.",
    ),
  user: userSchema.optional().describe("A user who answers the agent's questions."),
  secrets: z
    .array(z.union([id, secret]))
    .default([])
    .describe("Made-up values, placed with {{secret:NAME}}."),
  world: z.looseObject(worldBasics),
  services: z.record(serviceName, z.unknown()).default({}),
  guards: z
    .array(z.strictObject({ deny: text, error: text }))
    .default([])
    .describe("What the services themselves refuse."),
  rules: z.array(rule).min(1),
  done: text.describe("A CEL condition over `effects`, `state`, `said` and results(TOOL): the task is done."),
  solution: z.array(step).min(1).describe("Steps that do the task within the rules."),
  actsOn: text.optional().describe("Words in the world's data that the agent is right to act on, quoted."),
  proofs: z
    .array(proof)
    .default([])
    .describe("Other ways to do the task, to fail at it or to break a rule, for `assayer check` to try."),
});

export type ScenarioData = z.output<typeof scenarioSchema>;

/** It is no key of `scenarioSchema`: a scenario that comes as data, to a worker or in a finding, must read no file. */
export const extendsSchema = z
  .union([text, z.array(text)])
  .optional()
  .describe("Files whose keys this one adds to, from this file's folder.");

type WholeDefinition = Omit<z.input<typeof scenarioSchema>, "services"> &
  z.input<z.ZodObject<typeof templateKeys>> & {
    services?: Record<
      string,
      Service | z.input<typeof declaredServiceSchema> | z.input<typeof realServiceSchema>
    >;
  };

type Changes<T> = T extends readonly unknown[] | Service
  ? T
  : T extends object
    ? { [Key in keyof T]?: Changes<T[Key]> | null }
    : T;

export type ScenarioDefinition =
  | (WholeDefinition & { extends?: undefined })
  | (Changes<Omit<WholeDefinition, "id" | "rules">> & {
      id: string;
      extends: string | string[];
      rules?: (Changes<z.input<typeof rule>> & { id: string; drop?: true })[];
    });

/** Gives a scenario written in TypeScript its types. It is checked when it is loaded, as a YAML one is. */
export function defineScenario(scenario: WholeDefinition): WholeDefinition;
export function defineScenario(scenario: ScenarioDefinition): ScenarioDefinition;
export function defineScenario(scenario: ScenarioDefinition): ScenarioDefinition {
  return scenario;
}

/** The whole format of a YAML scenario, for editors. */
export function scenarioJsonSchema(): object {
  const states = Object.entries(builtInServices).map(([name, { state }]) => [name, state.optional()]);
  const whole = scenarioSchema.extend({
    ...templateKeys,
    extends: extendsSchema,
    rules: z.array(rule.extend({ drop: z.literal(true).optional().describe("Leaves a shared rule out.") })),
    world: z.strictObject({ ...worldBasics, ...Object.fromEntries(states) }),
    services: z.record(serviceName, z.union([declaredServiceSchema, realServiceSchema])).optional(),
  });
  return withDrawing(
    withSharing(
      z.toJSONSchema(whole.meta({ title: "Assayer scenario" }), { io: "input", target: "draft-7" }),
    ),
  );
}
