import { defineKind } from "../../engine/run-kind.js";
import { auditLifeCycle } from "./audit.js";
import { auditExports } from "./exports/exports.js";
import { measureAudit } from "./measured.js";
import { openAudit } from "./stored-audit.js";

export const kind = defineKind(auditLifeCycle, {
  measure: ({ folder }) => measureAudit(openAudit(folder)),
  exports: auditExports,
});
