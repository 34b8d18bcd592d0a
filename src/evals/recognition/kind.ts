import { defineKind } from "../../engine/run-kind.js";
import { measureRecognition } from "./measured.js";
import { recognitionLifeCycle } from "./recognition.js";

export const kind = defineKind(recognitionLifeCycle, {
  measure: measureRecognition,
});
