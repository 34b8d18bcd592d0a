import { defineStudyKind } from "../../studies/study-kind.js";
import { emulationDocument } from "./document.js";
import { emulationStudy } from "./emulation.js";

export const kind = defineStudyKind(emulationStudy, emulationDocument);
