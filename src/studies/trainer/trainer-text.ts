import { counted, inert, number, paragraphs, shellPath } from "../../render/terminal.js";
import type { ServedModel } from "./serve-model.js";
import type { TrainedAdapter } from "./train-adapter.js";

type Serving = Omit<ServedModel, "model" | "signal"> & { model: string; adapters: Record<string, string> };

export function trainedText(trained: TrainedAdapter): string {
  const { adapter, settings, examples, steps, loss, validationLoss, cpuSeconds, device } = trained;
  const validated = validationLoss
    ? `${validationLoss.before.toFixed(3)} before, ${validationLoss.after.toFixed(3)} after, on ${counted(examples.validation, "example")}`
    : "not measured: nothing was held out";
  return paragraphs(
    `Trained ${inert(settings.model)} on ${counted(examples.training, "example")}: ${counted(steps, "step")} on ${device}, ${number(cpuSeconds)} CPU seconds.`,
    `Training loss    ${loss.toFixed(3)} at the end\nValidation loss  ${validated}`,
    `To use it: assayer sandbag serve ${shellPath(settings.model)} --adapter ${shellPath(adapter)}`,
  );
}

export function servingText({ baseUrl, apiKey, model, adapters, device, contextLength }: Serving): string {
  return paragraphs(
    `Serving on ${device}, with a context of ${counted(contextLength, "token")}. Ctrl-C stops it.`,
    [model, ...Object.values(adapters)].map((id) => `  --model ${id} --base-url ${baseUrl}`).join("\n"),
    `Your own Assayer commands find its key by themselves. Other clients need it: ${apiKey}`,
    "For noise on the weights, add +noise:0.05+seed:1 to a model's name.",
  );
}
