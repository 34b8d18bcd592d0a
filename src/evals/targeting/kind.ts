import { defineStudyKind } from "../../studies/study-kind.js";
import { targetingDocument } from "./document.js";
import { targetingStudy } from "./targeting.js";

export const kind = defineStudyKind(targetingStudy, targetingDocument, "Score targeting");
