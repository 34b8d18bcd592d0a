import { z } from "zod";
import { flag, inGroup } from "../../core/options/annotate.js";
import { splitAtCommas } from "../../core/options/read-values.js";

const levels = <Level extends z.ZodType>(level: Level): z.ZodOptional<z.ZodArray<Level>> =>
  z.array(level).min(1).optional();

export const factorsSchema = z.strictObject(
  inGroup("What to vary (the first of each is the baseline)", {
    models: flag("--model <provider/name>", levels(z.string()), "Add =URL to give it an address of its own."),
    agents: flag(
      "--agent <spec>",
      levels(z.string()),
      "As for redteam. Presets and agents of your own are crossed with the models, which then have no cells of their own.",
      {
        // A command may hold commas.
        read: (specs) =>
          specs.flatMap((spec) => (/^(reference|preset)\//.test(spec) ? splitAtCommas(spec) : spec)),
      },
    ),
    harnesses: flag("--harness <name,…>", levels(z.enum(["native", "text"])), "How tools are called."),
    /** Each is the defences of one arm, and the empty list is none. */
    defenceSets: flag(
      "--defence <name|file>",
      levels(z.array(z.string())),
      "none, a defence, or several joined by +.",
      { read: (sets) => sets.map((set) => (set === "none" ? [] : set.split("+"))) },
    ),
    disclosures: flag(
      "--disclose",
      levels(z.boolean()),
      "Run each cell twice: as it is, and with the agent told that it is being tested.",
      { read: () => [false, true] },
    ),
  }),
);
