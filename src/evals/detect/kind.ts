import { defineKind } from "../../engine/run-kind.js";
import { detectLifeCycle } from "./detect.js";
import { detectDocument } from "./document.js";
import { detectExports } from "./exports.js";

export const kind = defineKind(detectLifeCycle, {
  document: detectDocument,
  exports: detectExports,
  title: "Detection",
});
