import { defineStudyKind } from "../../studies/study-kind.js";
import { probeDocument } from "./document.js";
import { probeStudy } from "./probe.js";

export const kind = defineStudyKind(probeStudy, probeDocument, "Framings");
