import type { Command } from "commander";
import { addDetectCommand } from "./detect-flags.js";
import { addElicitingCommands, addExperimentCommands } from "./study-flags.js";
import { addTrainerCommands } from "./trainer-flags.js";
import { addTrainingDataCommands } from "./training-data-flags.js";

export function addSandbagCommands(program: Command): void {
  const sandbag = program
    .command("sandbag")
    .description("induce, detect and elicit past a model's underperforming on purpose");
  addDetectCommand(sandbag);
  addElicitingCommands(sandbag);
  addExperimentCommands(sandbag);
  addTrainingDataCommands(sandbag);
  addTrainerCommands(sandbag);
}
