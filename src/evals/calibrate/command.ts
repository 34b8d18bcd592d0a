import { z } from "zod";
import { flag } from "../../core/options/annotate.js";
import { defineCommand } from "../../engine/command.js";
import { calibrateSettings } from "./settings.js";

export const command = defineCommand({
  arguments: { table: ["<table>", "A CSV or .xlsx file, with a row for each model."] },
  options: {
    ...calibrateSettings.shape,
    out: flag("<dir>", z.string().optional(), "Store the result here, as a run."),
  },
  async run({ table, ...options }, terminal) {
    const { calibrate, isMeasured } = await import("./calibrate.js");
    const { calibrateDocument } = await import("./document.js");
    const calibration = await calibrate(table, options);
    terminal.print(calibration, calibrateDocument);
    if (!isMeasured(calibration)) terminal.exitAs("inconclusive");
  },
});
