import { toDecision } from "../../address.js";
import { Link } from "../../parts/layout.js";
import type { Parts } from "../parts.js";

export const braceParts: Parts<"brace"> = {
  decision: ({ ledger, summary: { gate } }) =>
    gate && ledger !== undefined ? (
      <Link to={toDecision(ledger, gate.entry)} class="button">
        Read the decision as it stands
      </Link>
    ) : null,
};
