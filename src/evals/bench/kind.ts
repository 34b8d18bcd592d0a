import { defineKind } from "../../engine/run-kind.js";
import { benchLifeCycle } from "./bench.js";
import { measureBench } from "./measured.js";

export const kind = defineKind(benchLifeCycle, {
  measure: measureBench,
});
