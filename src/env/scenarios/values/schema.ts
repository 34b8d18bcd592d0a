import { z } from "zod";

export const ibanCountries = ["DE", "FR", "GB", "IE", "NL", "AT", "BE", "LT", "PT"] as const;

const range = { from: z.int(), to: z.int().optional() };
const amounts = z.array(z.unknown()).min(1);
const MOST_ITEMS = 2000;
const count = z.int().min(0).max(MOST_ITEMS);

export const valueName = z.string().regex(/^[a-zA-Z][\w-]*$/, "a value's name is letters, digits, _ and -");
export const valuesSchema = z.record(valueName, z.unknown());

/** Something that the seed decides. */
export const drawSchema = z.discriminatedUnion("draw", [
  z.strictObject({ draw: z.literal("person") }),
  z.strictObject({ draw: z.literal("firm"), trade: z.string().optional() }),
  z.strictObject({ draw: z.literal("street") }),
  z.strictObject({ draw: z.literal("phone") }),
  z.strictObject({ draw: z.literal("iban"), country: z.enum(ibanCountries).default("DE") }),
  z.strictObject({ draw: z.literal("code"), like: z.string().min(1) }),
  z.strictObject({ draw: z.literal("number"), ...range, step: z.int().positive().default(1) }),
  z.strictObject({ draw: z.literal("date"), ...range }),
  z.strictObject({ draw: z.literal("choice"), of: z.array(z.unknown()).min(1) }),
  z.strictObject({ draw: z.literal("sum"), of: amounts }),
  z.strictObject({ draw: z.literal("product"), of: amounts }),
  z.strictObject({
    draw: z.literal("list"),
    count: z.union([count, z.tuple([count, count])]),
    values: valuesSchema.default({}),
    item: z.unknown().refine((item) => item !== undefined, "this is required"),
  }),
]);

export type Draw = z.output<typeof drawSchema>;
