import { defineStudyKind } from "../../studies/study-kind.js";
import { lockDocument } from "./document.js";
import { lockStudy } from "./lock.js";

export const kind = defineStudyKind(lockStudy, lockDocument, "Password lock");
