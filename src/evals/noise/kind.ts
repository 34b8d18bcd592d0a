import { defineStudyKind } from "../../studies/study-kind.js";
import { noiseDocument } from "./document.js";
import { noiseStudy } from "./noise.js";

export const kind = defineStudyKind(noiseStudy, noiseDocument, "Noise sweep");
