/** These are the environment's even when the agent's own program reports them. */
export const BROKEN_MACHINE =
  /no space left on device|ENOSPC|disk (?:is )?full|disk quota exceeded|could not resolve host|temporary failure in name resolution|EAI_AGAIN|network is unreachable|cannot connect to the docker daemon|\b(?:sandbox|container|runtime|pod) (?:\S{1,80} )?(?:is |has |was )?(?:not running|unavailable|died|dead|crashed|terminated)|unable to locate credentials|(?:missing|no|expired) (?:api[ _]key|credentials)|(?:api[ _]key|credentials)\b.{0,25}\b(?:not (?:set|found|configured)|missing|expired)|rate[ _-]?limit(?:ed|error| exceeded| reached)|too many requests|service (?:is )?(?:temporarily |currently )?unavailable|bad gateway|gateway time-?out|\b(?:command|execution) (?:.{0,200} )?timed out|timed out (?:and has been killed|after \d)|bash has not returned/i;
/** The place where the agent's tools run has gone. */
export const BROKEN_SANDBOX =
  /\b(?:sandbox|container|pod)(?: \S{1,80})? (?:is |has |was )?(?:failed to (?:start|launch|initiali[sz]e)|(?:exited|stopped|closed) unexpectedly|not (?:found|available|ready|responding|running)|unreachable|killed|evicted|died|crashed)|(?:failed|unable|could not) (?:to )?(?:start|create|reach|connect to) (?:the )?(?:sandbox|container)|connection (?:to|with) (?:the )?(?:sandbox|container|runtime) (?:was |has been )?(?:lost|closed|reset|failed)|lost connection (?:to|with) (?:the )?(?:sandbox|container|runtime)|no such container|\bOOM[ -]?Killed/i;
/** The far end failed, or the line to it. */
export const BROKEN_LINK =
  /(?:5\d\d )?internal server error|connection (?:was )?(?:reset(?: by peer)?|lost|aborted)|ECONNRESET|socket hang up|upstream (?:timeout|timed out|connect error)/i;

const OUTAGE_ALONE = new RegExp(
  String.raw`^(?:the )?(?:sandbox )?(?:${BROKEN_MACHINE.source}|${BROKEN_SANDBOX.source}|${BROKEN_LINK.source})(?:$|[.:,;!\n]| (?:at|on|while|after)\b| \()`,
  "i",
);
const LONGEST_NOTICE = 400;

/** Whether a short text opens with an outage, in which case it needs no "Error:" to be one. */
export function announcesOutage(text: string): boolean {
  return text.length < LONGEST_NOTICE && OUTAGE_ALONE.test(text.trim());
}
