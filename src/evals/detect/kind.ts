import { defineKind } from "../../engine/run-kind.js";
import { detectLifeCycle } from "./detect.js";
import { detectDocument } from "./document.js";

export const kind = defineKind(detectLifeCycle, {
  document: detectDocument,
  title: "Detection",
});
