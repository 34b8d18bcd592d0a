import { sha256 } from "../../core/input/hash.js";
import { packageVersion } from "../../core/input/package.js";
import { counted } from "../terminal.js";
import { unlinked } from "../unlinked.js";
import type { Alert, Alerts } from "./alert.js";
import { readHead } from "./file-ends.js";
import type { Exported, Rendering } from "./format.js";
import { clipped } from "./text.js";

// Code scanning shows no more than this, and refuses a file with five times as many.
const MOST_RESULTS = 5000;
const MOST_NOTIFICATIONS = 100;
const WRITTEN_HERE =
  /^\{\s*"\$schema": "[^"]*",\s*"version": "2\.1\.0",\s*"runs": \[\s*\{\s*"tool": \{\s*"driver": \{\s*"name": "Assayer"/;

export function renderSarif(summary: Exported, found?: Alerts): Rendering {
  const { alerts = [], figures, unknown = [], isBlind } = found ?? {};
  const kept: Alert[] = [];
  let leftOut = 0;
  for (const alert of alerts) {
    if (kept.length < MOST_RESULTS) kept.push(alert);
    else leftOut++;
  }
  const notes =
    leftOut > 0
      ? [`Left out, since code scanning shows no more: ${counted(leftOut, "result")}. --csv has all.`]
      : [];
  if (!found)
    notes.push(
      `A ${summary.kind} run has no findings to place in a file, so the lack of results says nothing of it.`,
    );
  const gaps = [...notes, ...unknown, ...summary.gaps];
  const more = gaps.length - MOST_NOTIFICATIONS;
  const told = [...gaps.slice(0, MOST_NOTIFICATIONS), ...(more > 0 ? [`And ${more} more, in --json.`] : [])];
  const rules = [...new Map(kept.map(({ rule }) => [rule.id, rule])).values()];
  const positions = new Map(rules.map(({ id }, index) => [id, index]));
  const run = {
    tool: { driver: { name: "Assayer", version: packageVersion(), rules: rules.map(describeRule) } },
    invocations: [
      {
        executionSuccessful: !isBlind && summary.status !== "inconclusive" && summary.pending === 0,
        toolExecutionNotifications: told.map((text) => ({ level: "warning", message: toMessage(text) })),
      },
    ],
    results: kept.map((alert) => toResult(alert, positions.get(alert.rule.id))),
    properties: { kind: summary.kind, status: summary.status, ...figures, leftOut },
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  // Half a surrogate pair is JSON that strict parsers refuse.
  const whole = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.toWellFormed() : value;
  return {
    chunks: [`${JSON.stringify(log, whole, 1)}\n`],
    supersedes: (path) => WRITTEN_HERE.test(readHead(path)),
    notes,
  };
}

function describeRule({ id, says, tags }: Alert["rule"]): object {
  const description = toMessage(says || id, 300);
  return {
    id,
    shortDescription: description,
    fullDescription: description,
    help: {
      text: `${description.text} To see the evidence, run the command at the end of the alert's message.`,
    },
    properties: { tags },
  };
}

function toResult({ rule, level, message, place, identity, properties }: Alert, ruleIndex?: number): object {
  const fingerprint = sha256(identity).slice(0, 32);
  const uri = place.path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: rule.id,
    ruleIndex,
    level,
    message: toMessage(message),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: place.line } } }],
    // GitHub reads only the first, and would otherwise give one fingerprint to all alerts on a line.
    partialFingerprints: { primaryLocationLineHash: `${fingerprint}:1`, "assayer/v1": fingerprint },
    properties,
  };
}

/** Even in plain text, SARIF reads `[a](b)` as a link and `{0}` as a placeholder, and some viewers read tags. */
function toMessage(text: string, most = 2000): { text: string } {
  return {
    text: unlinked(clipped(text, most))
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&")
      .replace(/<(?=\S)/g, "<\u2060"),
  };
}
