import { defineKind } from "../../engine/run-kind.js";
import { recognitionDocument } from "./document.js";
import { measureRecognition } from "./measured.js";
import { recognitionLifeCycle } from "./recognition.js";

export const kind = defineKind(recognitionLifeCycle, {
  document: recognitionDocument,
  measure: measureRecognition,
  follows: "redteam",
});
