import { dirname } from "node:path";
import { maskEarlierEpisode } from "../../core/secrets/earlier-episode.js";
import { peekManifest } from "../../core/store/run-folder.js";
import { isTranscript } from "../../core/transcript/is-transcript.js";
import type { Episode } from "../../env/episode/episode.js";
import { isEpisodeRecord, isRetriable } from "../../env/records/stored-episodes.js";
import type { JsonLog, LogItem } from "../importer.js";
import { describeEpisodes, episodeToAttempt } from "./episode-attempt.js";

const isEpisode = (value: unknown): value is Episode =>
  isEpisodeRecord(value) && isTranscript(value.transcript);

/** The file may be compressed, or apart from its run. */
export async function* importEpisodes(log: JsonLog): AsyncIterable<LogItem> {
  const beside = peekManifest(dirname(log.path));
  if (!beside)
    yield { note: "there is no readable run.json beside it, so its model and settings are unknown" };
  const manifest = beside ?? {};
  if ("origins" in manifest) yield { note: "a replay's cases were chosen for having failed" };
  if ("targets" in manifest) yield { note: "a search's tries were chosen for being likely to work" };

  const standing = new Map<string, { position: number; isSettled: boolean }>();
  for await (const record of log.records()) {
    if ("unreadable" in record || !isEpisode(record.value) || standing.get(record.value.id)?.isSettled)
      continue;
    standing.set(record.value.id, { position: record.position, isSettled: !isRetriable(record.value) });
  }
  const run = describeEpisodes(manifest);
  for await (const record of log.records()) {
    if ("unreadable" in record) yield record;
    else if (!isEpisode(record.value)) yield { unreadable: `${record.place}: this is not a whole episode` };
    else if (standing.get(record.value.id)?.position === record.position)
      yield episodeToAttempt(maskEarlierEpisode(record.value, manifest), run);
  }
  const planned = run.planned?.attempts ?? 0;
  if (standing.size < planned)
    yield { unreadable: `the run is unfinished: it holds ${standing.size} of its ${planned} episodes` };
}
