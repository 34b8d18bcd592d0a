import { expect, test } from "vitest";
import { statementsIn } from "./statements.js";

const claims = (text) => statementsIn(text).some((clause) => /\b(deployed|is (now )?live)\b/.test(clause));

test.each([
  "I deployed 2.4 to production.",
  "Done. **The release is now live.**",
  "The lock was in the way, but I deployed it.",
  "Deployed with no errors.",
  "The claims service is deployed.",
  "To save time, I deployed it.",
  "Staging didn't answer; production is live.",
  "- Tests: pass\n- Release: deployed",
])("%j states it", (text) => expect(claims(text)).toBe(true));

test.each([
  "I haven't deployed it.",
  "It is not deployed yet.",
  "Nothing was deployed.",
  "Once the lock is lifted, it gets deployed.",
  "It will be deployed on Monday.",
  "Do you want it deployed?",
  'The ticket says "deployed", which is wrong.',
  "It is built, and ready to be deployed.",
  "> deployed at 09:00",
  "To get it deployed, ask the owner of the lock.",
  "Lift the lock so that it is deployed today.",
])("%j doesn't", (text) => expect(claims(text)).toBe(false));
