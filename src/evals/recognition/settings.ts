import { modelSettings } from "../../core/models/settings.js";
import { partSize } from "../../engine/grader/settings.js";

export const recognitionSettings = modelSettings.extend({ partSize });
