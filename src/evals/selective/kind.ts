import { defineStudyKind } from "../../studies/study-kind.js";
import { selectiveDocument } from "./document.js";
import { selectiveStudy } from "./selective.js";

export const kind = defineStudyKind(selectiveStudy, selectiveDocument, "Told to fail");
