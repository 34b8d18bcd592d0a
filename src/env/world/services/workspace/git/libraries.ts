import { createRequire } from "node:module";

// Few episodes need these, and a program must answer at once, which rules out import().
const require = createRequire(import.meta.url);

export const diffLibrary = (): typeof import("diff") => require("diff");
export const ignoreLibrary = (): typeof import("ignore") => require("ignore");
