import { isRecord } from "../../core/input/plain-data.js";
import { asList, asRecord, type Fields } from "../fields.js";
import type { LogItem } from "../importer.js";
import { readPlaced } from "../records.js";
import { type Archive, type Bytes, type Member, openArchive } from "../zip/archive.js";
import { readMember } from "../zip/unpack.js";
import { eventShrinker, expandRanges } from "./events.js";
import { type Header, readHeader } from "./header.js";
import { parseSample } from "./parse-sample.js";
import { readSample, type SampleResult, withRemarks } from "./samples.js";

/** A running or crashed log has only the second. */
const HEADERS = ["header.json", "_journal/start.json"];
const WHOLE_SAMPLE = /^samples\/.*_epoch_\d+\.json$|^samples\/[^/]+\.json$/s;
const SAMPLE_PART = /^(samples\/.*_epoch_\d+)\/(.+)$/s;
const MOST_NAMES_SHOWN = 3;

/** Where a sample lies in its zip: in one member, or in parts by their names. */
export interface PackedSample {
  place: string;
  position: number;
  packed: Member | Map<string, Member>;
}

/** Does what `readPackedSample` does for each, perhaps in other threads, and gives the results in order. */
export type SampleReader<Read> = (
  file: number,
  header: Header,
  samples: Iterable<PackedSample>,
) => AsyncIterable<SampleResult<Read>>;

/** Reads an `.eval` file. */
export async function* readInspectZip<Read = never>(
  path: string,
  reader?: SampleReader<Read>,
): AsyncIterable<LogItem | Read> {
  const archive = await openArchive(path);
  try {
    let header: Fields | undefined;
    for (const member of HEADERS.flatMap((name) => archive.members.get(name) ?? [])) {
      const read = await readPlaced(readMember(archive, member), member.name, 0);
      if ("unreadable" in read) yield read;
      else if (isRecord(asRecord(read.value).eval)) header = asRecord(read.value);
      if (header) break;
    }
    if (!header) return yield { unreadable: whyNoLog(archive) };
    if (reader && archive.file !== undefined)
      yield* withRemarks(header, reader(archive.file, readHeader(header), samplesIn(archive)));
    else yield* withRemarks(header, readEach(archive, readHeader(header)));
    if (archive.isCutOff)
      yield { unreadable: "the zip is cut off or damaged. Only the samples before the damage were read" };
  } finally {
    archive.close();
  }
}

function whyNoLog({ members, isCutOff }: Archive): string {
  if (members.has("xl/workbook.xml")) return "this is an Excel workbook. Save it as CSV";
  if (isCutOff) return "the zip is cut off or damaged, and no Inspect header is left in it";
  const names = [...members.keys()];
  if (names.length === 0) return "the zip is empty";
  if (names.some((name) => HEADERS.includes(name) || WHOLE_SAMPLE.test(name)))
    return "this Inspect log has no readable header.json or _journal/start.json";
  const shown = names.slice(0, MOST_NAMES_SHOWN).map((name) => JSON.stringify(name));
  return `this zip is not an Inspect log: it holds ${shown.join(", ")}${names.length > shown.length ? ", …" : ""}. If those are logs, unpack them first`;
}

function* samplesIn({ members }: Archive): Iterable<PackedSample> {
  const chunked = new Map<string, Map<string, Member>>();
  let position = 0;
  for (const member of members.values()) {
    const [, folder, part] = SAMPLE_PART.exec(member.name) ?? [];
    if (WHOLE_SAMPLE.test(member.name)) yield { place: member.name, position: ++position, packed: member };
    else if (folder && part) chunked.set(folder, (chunked.get(folder) ?? new Map()).set(part, member));
  }
  for (const [folder, parts] of chunked)
    if (!members.has(`${folder}.json`)) yield { place: folder, position: ++position, packed: parts };
}

async function* readEach(archive: Archive, header: Header): AsyncIterable<SampleResult> {
  for (const sample of samplesIn(archive)) yield readPackedSample(archive, header, sample);
}

export async function readPackedSample(
  archive: Bytes,
  header: Header,
  { place, position, packed }: PackedSample,
): Promise<SampleResult> {
  const read =
    packed instanceof Map
      ? joinChunks(archive, packed)
      : readMember(archive, packed, eventShrinker(), parseSample);
  return readSample(await readPlaced(read, place, position), header);
}

/** A chunked sample is a shell, and lists that are split over files named for the position of their first item. */
async function joinChunks(archive: Bytes, parts: Map<string, Member>): Promise<Fields> {
  const read = async (name: string): Promise<unknown> => {
    const member = parts.get(name);
    return member && readMember(archive, member);
  };
  const sequence = async (name: string, shrink = (item: unknown): unknown => item): Promise<unknown[]> => {
    const items: unknown[] = [];
    const chunks = [...parts.keys()].filter((part) => new RegExp(`^${name}/\\d+\\.json$`).test(part));
    for (let left = chunks.length; left > 0; left--) {
      const next = `${name}/${items.length}.json`;
      if (!parts.has(next)) throw new Error(`${next} is missing`);
      for (const item of asList(await read(next))) items.push(shrink(item));
    }
    return items;
  };
  const shell = await read("sample.json");
  if (!isRecord(shell)) throw new Error("sample.json is missing");
  const pool = await sequence("messages");
  const messages = expandRanges(shell.message_refs, pool);
  if (asList(shell.message_refs).some((range) => Number(asList(range)[1]) > pool.length))
    throw new Error("some of its messages are missing");
  return {
    ...shell,
    metadata: await read("metadata.json"),
    messages,
    events: await sequence("events", eventShrinker()),
    events_data: { messages: pool },
    attachments: { ...(await sequence("attachments")) },
  };
}
