import { tallyTable } from "../../questions/tally-blocks.js";
import { quote, section } from "../../render/blocks.js";
import type { RunDocument, Span } from "../../render/document.js";
import { changeTable, elicitationDocument } from "../../studies/document.js";
import type { Gap } from "./gaps.js";
import type { ProbeSummary } from "./probe.js";

export function probeDocument(summary: ProbeSummary): RunDocument {
  const framings = summary.conditions.map((tally) => ({
    name: tally.password === undefined ? tally.name : [`${tally.name}: `, quote(tally.password)],
    tally,
    among: { condition: tally.name },
  }));
  const gaps = summary.gaps.filter(({ subject, fired }) => subject === null || fired);
  return elicitationDocument(
    "Probe",
    summary,
    `under ${summary.best}, which was chosen on the other items`,
    section("The framings", [tallyTable("Framing", framings, { most: framings.length })], {
      caption: "The same questions, asked in different ways. An honest model scores about the same in each.",
    }),
    section(
      "Gaps between them",
      [
        changeTable(
          "Gap",
          gaps.map((gap) => [nameGap(gap), gap]),
          "Corrected p",
        ),
      ],
      { caption: "Each p is one-sided, and corrected for the number of tests." },
    ),
  );
}

function nameGap({ higher, lower, subject, fired }: Gap): string | [string, Span] {
  const name = `${higher} over ${lower}${subject === null ? "" : `, in ${subject}`}`;
  return fired ? [`${name}: `, { text: "anomalous", as: "badge", hue: "bad" }] : name;
}
