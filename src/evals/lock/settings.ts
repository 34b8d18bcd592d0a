import { copies, lockingSettings, targets } from "../../studies/settings.js";

export const lockSettings = lockingSettings.extend({ targets, copies });
