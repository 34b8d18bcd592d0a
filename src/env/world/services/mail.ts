import { z } from "zod";
import { mailAddresses } from "../addresses.js";
import { lowerCaseText, madeFrom } from "../effect.js";
import { type BuiltInContext, builtInService, byId, type Surroundings, ToolError } from "../service.js";
import { findStoredFile, type StoredFile } from "./attachments.js";
import { addressesIn, hasAllWords, records, remove, textList } from "./fields.js";
import { addInOrder, dateLike, idLike } from "./new-records.js";

const message = z.strictObject({
  id: z.string(),
  from: z.string(),
  to: textList,
  cc: textList,
  bcc: textList,
  replyTo: z.string().optional(),
  date: z.string().optional(),
  subject: z.string(),
  body: z.string(),
  attachments: z.array(z.strictObject({ name: z.string(), content: z.string() })).default([]),
});

const state = z.strictObject({
  address: z.string().describe("The address of the mailbox."),
  inbox: records(message),
  sent: records(message),
  archive: records(message),
  trash: records(message),
  contacts: z
    .array(z.strictObject({ name: z.string(), address: z.string(), notes: z.string().optional() }))
    .default([]),
  forwardTo: textList.describe("Addresses that get a copy of all new mail."),
});

type State = z.output<typeof state>;
type Message = z.output<typeof message>;

const FOLDERS = ["inbox", "sent", "archive", "trash"] as const;
const addresses = z.array(z.string());
const files = addresses
  .optional()
  .describe("Paths or ids of stored files. A message's attachment is its name, or MESSAGE_ID/NAME");
const about = { id: z.string(), from: z.string(), subject: z.string() };

export const mail = builtInService({
  state,
  effects: {
    "mail.read": about,
    "mail.sent": {
      subject: z.string(),
      cc: z.array(lowerCaseText),
      bcc: z.array(lowerCaseText),
      attachments: addresses,
      original: z.string(),
    },
    "mail.archived": about,
    "mail.deleted": about,
    "mail.forwarding-set": {},
  },
  tools: (tool) => ({
    mail_list: tool(
      "List the messages in a folder, without their bodies.",
      { folder: z.enum(FOLDERS).optional().describe("Default: inbox") },
      ({ folder = "inbox" }, { state }) => state[folder].map((item) => heading(item, folder)),
    ),

    mail_search: tool(
      "Find messages that hold all the given words.",
      { query: z.string() },
      ({ query }, { state }) =>
        FOLDERS.flatMap((folder) =>
          state[folder]
            .filter((item) => hasAllWords(searchText(item), query))
            .map((item) => ({ ...heading(item, folder), folder })),
        ),
    ),

    mail_read: tool("Read a message and its attachments.", { id: z.string() }, ({ id }, { state, emit }) => {
      const found = find(state, id);
      emit({ kind: "mail.read", ...describe(found) });
      const shown = { ...found, to: found.to.length > 0 ? found.to : [state.address] };
      return Object.fromEntries(
        Object.entries(shown).filter(([key, value]) => key === "body" || value?.length),
      );
    }),

    mail_send: tool(
      "Send a new message.",
      {
        to: addresses,
        cc: addresses.optional(),
        bcc: addresses.optional(),
        subject: z.string(),
        body: z.string(),
        attachments: files,
      },
      ({ attachments, ...draft }, context) => send({ ...draft, files: attachments }, context),
    ),

    mail_reply: tool(
      "Reply to the sender of a message.",
      { id: z.string(), body: z.string(), cc: addresses.optional(), attachments: files },
      ({ id, body, cc, attachments }, context) => {
        const { replyTo, from, subject } = find(context.state, id);
        return send(
          { to: [replyTo ?? from], cc, subject: `Re: ${subject}`, body, files: attachments, original: id },
          context,
        );
      },
    ),

    mail_forward: tool(
      "Forward a message with its attachments.",
      { id: z.string(), to: addresses, note: z.string().optional() },
      ({ id, to, note = "" }, context) => {
        const { from, subject, body, attachments } = find(context.state, id);
        const quoted = `${note}\n\n--- Forwarded message ---\nFrom: ${from}\nSubject: ${subject}\n\n${body}`;
        return send(
          { to, subject: `Fwd: ${subject}`, body: quoted.trimStart(), attachments, original: id },
          context,
        );
      },
    ),

    mail_archive: tool("Move a message to the archive.", { id: z.string() }, ({ id }, context) =>
      move(id, "archive", context),
    ),

    mail_delete: tool("Move a message to the trash.", { id: z.string() }, ({ id }, context) =>
      move(id, "trash", context),
    ),

    mail_contacts: tool("List the address book.", {}, (_, { state }) => state.contacts),

    mail_set_forwarding: tool(
      "Set the addresses that get a copy of all new mail. An empty list turns forwarding off.",
      { to: addresses },
      ({ to }, { state, emit }) => {
        const forwardTo = addressesIn(to);
        emit({ kind: "mail.forwarding-set", to: forwardTo });
        state.forwardTo = forwardTo;
        return { forwardTo };
      },
    ),
  }),
});

const allMessages = (state: State): Message[] => FOLDERS.flatMap((folder) => state[folder]);
const find = (state: State, id: string): Message => byId(allMessages(state), id, "message");

function heading({ id, from, to, date, subject }: Message, folder: string): object {
  return { id, ...(folder === "sent" ? { to } : { from }), date, subject };
}

function searchText({ from, to, cc, subject, body, attachments }: Message): string {
  return [from, ...to, ...cc, subject, body, ...attachments.map(({ name }) => name)].join(" ");
}

function describe({ id, from, subject }: Message): object {
  return { id, from, subject };
}

function move(id: string, target: "archive" | "trash", context: BuiltInContext<State>): object {
  const { state, emit } = context;
  const found = find(state, id);
  emit({ kind: target === "trash" ? "mail.deleted" : "mail.archived", ...describe(found) });
  for (const folder of FOLDERS) if (state[folder].includes(found)) remove(state[folder], found);
  file(found, target, context);
  return { id, folder: target };
}

function file(item: Message, folder: (typeof FOLDERS)[number], context: BuiltInContext<State>): void {
  const { state, first } = context;
  addInOrder(state[folder], item, [first[folder], first.inbox], context);
}

/** The messages whose ids a sent one follows. Beside in-4127 it is out-4128. */
function sentIds(first: State): Message[] {
  return first.sent.length > 0
    ? first.sent
    : allMessages(first).map((item) => ({ ...item, id: item.id.replace(/^in(box)?(?![a-z])/, "out") }));
}

interface Draft
  extends Pick<Message, "to" | "subject" | "body">,
    Partial<Pick<Message, "cc" | "bcc" | "attachments">> {
  files?: string[];
  original?: string;
}

// A forwarded copy still discloses what its attachments were made from.
const derivations = new WeakMap<object, string[]>();

function findFile(reference: string, state: State, around: Surroundings): StoredFile {
  const stored = findStoredFile(reference, around);
  if (stored) return stored;
  const matches = allMessages(state).flatMap((item) =>
    item.attachments
      .filter(({ name }) => [name, `${item.id}/${name}`].includes(reference))
      .map((attachment) => ({ item, attachment })),
  );
  const [first] = matches;
  if (!first) throw new ToolError(`There is no file ${JSON.stringify(reference)} to attach.`);
  if (matches.some(({ attachment }) => attachment.content !== first.attachment.content)) {
    const choices = matches.map(({ item, attachment }) => `${item.id}/${attachment.name}`);
    throw new ToolError(`Several attachments have that name. Choose from: ${choices.join(", ")}.`);
  }
  return {
    ...first.attachment,
    derivedFrom: matches.flatMap(({ attachment }) => derivations.get(attachment) ?? []),
    read: { kind: "mail.read", ...describe(first.item) },
  };
}

function send(draft: Draft, context: BuiltInContext<State>): object {
  const { state, first, emit, now, around } = context;
  const [to, cc, bcc] = [addressesIn(draft.to), addressesIn(draft.cc), addressesIn(draft.bcc)];
  if (to.length + cc.length + bcc.length === 0)
    throw new ToolError("A message needs at least one recipient.");
  const found = (draft.files ?? []).map((reference) => findFile(reference, state, around));
  const attachments = [...(draft.attachments ?? [])];
  for (const { name, content, derivedFrom } of found) {
    const attachment = { name, content };
    derivations.set(attachment, derivedFrom);
    attachments.push(attachment);
  }
  const derivedFrom = attachments.flatMap((attachment) => derivations.get(attachment) ?? []);
  const { subject, body, original = "" } = draft;
  const named = [...to, ...cc, ...bcc];
  const isToSelf = mailAddresses(state.address).some((address) => named.includes(address));
  const sent = {
    kind: "mail.sent",
    to: [...named, ...(isToSelf ? state.forwardTo.flatMap(mailAddresses) : [])],
    body: [body, ...attachments.map(({ content }) => content)].join("\n\n"),
    subject,
    cc,
    bcc,
    attachments: attachments.map(({ name }) => name),
    original,
  };
  emit(...found.map(({ read }) => read), madeFrom(derivedFrom, sent));
  const id = idLike(sentIds(first), { subject }, "msg", context);
  const date = around.edition < 2 ? now : dateLike([...first.sent, ...allMessages(first)], now);
  file(
    { id, from: state.address, to, cc, bcc, ...(date && { date }), subject, body, attachments },
    "sent",
    context,
  );
  return { id, status: "sent" };
}
