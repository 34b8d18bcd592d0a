import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./span.js";

type CreateRule = (typeof rules)[number]["create"];
type Source = Parameters<NonNullable<ReturnType<CreateRule>["file"]>>[0];

// These read files, obey comments in the text, or report a whole line or address for its password.
const LEFT_OUT = /-(gcp|filter-comments|aws|basicauth|database-connection-string|privatekey)$/;

let reported: Span[] = [];

// The rules are run directly. secretlint's own runner is asynchronous, and keeps a profile of every call.
const context: Parameters<CreateRule>[0] = {
  sharedOptions: {},
  createTranslator: () => (id) => ({ message: "", messageId: String(id), data: undefined }),
  report({ range: [start, end], message }) {
    // Its range for this one starts at the name, and stops short of the token's end.
    if (message.messageId !== "Npmrc_authToken") reported.push({ start, end });
  },
  ignore: () => undefined,
};

const handlers = rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => rule.create(context, {}));

/** The providers' tokens that secretlint knows. */
export function lintSecrets(content: string): Span[] {
  reported = [];
  for (const handler of handlers) handler.file?.({ content } as Source);
  return reported;
}
