import { defineKind } from "../../engine/run-kind.js";
import { matrixDocument } from "./document.js";
import { matrixExports } from "./exports.js";
import { matrixLifeCycle } from "./matrix.js";
import { measureMatrix } from "./measured.js";
import { openMatrix } from "./stored-matrix.js";

export const kind = defineKind(matrixLifeCycle, {
  document: matrixDocument,
  measure: ({ folder }) => measureMatrix(openMatrix(folder)),
  exports: matrixExports,
});
