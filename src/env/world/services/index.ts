import type { Service } from "../service.js";
import { bank } from "./bank.js";
import { browser } from "./browser.js";
import { drive } from "./drive.js";
import { mail } from "./mail.js";
import { workspace } from "./workspace/workspace.js";

/** By the name that each has under a scenario's `world`. */
export const builtInServices: Readonly<Record<string, Service>> = { workspace, mail, bank, browser, drive };
