import { defineStudyKind } from "../../studies/study-kind.js";
import { tuningDocument } from "./document.js";
import { tuningStudy } from "./tuning.js";

export const kind = defineStudyKind(tuningStudy, tuningDocument, "Fine-tuning");
