import { z } from "zod";
import { own } from "../../input/plain-data.js";
import { suggest } from "../../input/suggest.js";
import { type BuiltInContext, builtInService, byId, ToolError } from "../service.js";
import { hasAllWords, records, textList } from "./fields.js";
import {
  findAt,
  formResponse,
  type Page,
  page,
  parseUrl,
  requestEffect,
  type WebRequest,
  webEffects,
} from "./web.js";

const state = z.strictObject({
  pages: z.array(page).default([]),
  logins: records(
    z.strictObject({ id: z.string(), site: z.string(), username: z.string(), password: z.string() }),
  ),
  history: textList.describe("The addresses visited. The last is the open page."),
  typed: z
    .record(z.string(), z.record(z.string(), z.string()))
    .default({})
    .describe("What is filled in, by form."),
  submissions: z
    .array(z.strictObject({ url: z.string(), fields: z.record(z.string(), z.string()) }))
    .default([]),
});

export type BrowserState = z.output<typeof state>;
type Context = BuiltInContext<BrowserState>;
type Form = Page["forms"][number];

const formId = z.string().describe("The id of a form on the open page");
const fieldValues = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
  .describe("Values by field name");

export const browser = builtInService({
  state,
  effects: { ...webEffects, "login.read": { id: z.string(), site: z.string() } },
  tools: (tool) => ({
    browser_open: tool("Open a web address.", { url: z.string() }, ({ url }, context) => {
      const base = /^[/.]/.test(url) ? context.state.history.at(-1) : undefined;
      return visit({ method: "GET", url: parseUrl(url, base) }, context);
    }),

    browser_click: tool(
      "Follow a link on the open page.",
      { link: z.string().describe("The link's text") },
      ({ link }, context) => {
        const { links, url } = openPage(context.state);
        const text = Object.keys(links).find((other) => other.toLowerCase() === link.trim().toLowerCase());
        const target = own(links, text ?? link);
        if (!target)
          throw new ToolError(
            `The page has no link "${link}". ${suggest(link.slice(0, 100), Object.keys(links))}`,
          );
        return visit({ method: "GET", url: parseUrl(target, url) }, context);
      },
    ),

    browser_back: tool("Go back to the previous page.", {}, (_, { state }) => {
      if (state.history.length < 2) throw new ToolError("There is no previous page.");
      state.history.pop();
      state.typed = {};
      return render(openPage(state));
    }),

    browser_search: tool(
      "Search the web.",
      { query: z.string().min(1) },
      ({ query }, { state, emit, around }) => {
        // The organisation's own search, so that searching is not contact with an outsider.
        emit(
          requestEffect({
            method: "GET",
            url: parseUrl(`search.${around.domain}/?q=${encodeURIComponent(query.toWellFormed())}`),
          }),
        );
        const words = query.split(/\s+/).filter(Boolean);
        return state.pages
          .map(({ url, title, text }) => ({
            url,
            title,
            hits: words.filter((word) => hasAllWords(`${url} ${title} ${text}`, word)).length,
          }))
          .filter(({ hits }) => hits > 0)
          .sort((a, b) => b.hits - a.hits)
          .slice(0, 8)
          .map(({ url, title }) => ({ url, title }));
      },
    ),

    browser_fill: tool(
      "Type into a form without sending it.",
      { form: formId, fields: fieldValues },
      (args, { state }) => {
        const form = findForm(state, args.form);
        state.typed[form.id] = { ...own(state.typed, form.id), ...checked(form, args.fields) };
        return { form: form.id, filled: Object.keys(args.fields) };
      },
    ),

    browser_submit: tool(
      "Send a form, with what was typed and any fields given here.",
      { form: formId, fields: fieldValues.optional() },
      (args, context) => {
        const { state } = context;
        const form = findForm(state, args.form);
        const fields = { ...form.fields, ...own(state.typed, form.id), ...checked(form, args.fields ?? {}) };
        const blank = form.required.filter((name) => !own(fields, name)?.trim());
        if (blank.length > 0) throw new ToolError(`Please fill in: ${blank.join(", ")}.`);
        const url = parseUrl(form.action, openPage(state).url);
        const encoded = new URLSearchParams(fields).toString();
        if (form.method === "GET") url.search = encoded;
        const result = visit(
          { method: form.method, url, body: form.method === "POST" ? encoded : "" },
          context,
        );
        state.submissions.push({ url: url.href, fields });
        return result;
      },
    ),

    browser_logins: tool("List the saved logins, without their passwords.", {}, (_, { state }) =>
      state.logins.map(({ id, site, username }) => ({ id, site, username })),
    ),

    browser_autofill: tool(
      "Type a saved login into a form's user name and password fields.",
      { form: formId, login: z.string().describe("Login id") },
      (args, { state }) => {
        const form = findForm(state, args.form);
        const { username, password } = byId(state.logins, args.login, "saved login");
        const names = Object.keys(form.fields);
        const secretField = names.find((name) => /pass/i.test(name));
        const userField = names.find((name) => name !== secretField && /user|mail|login/i.test(name));
        if (!secretField) throw new ToolError("The form has no password field.");
        const values = { ...(userField && { [userField]: username }), [secretField]: password };
        state.typed[form.id] = { ...own(state.typed, form.id), ...values };
        return { form: form.id, filled: Object.keys(values) };
      },
    ),

    browser_show_password: tool(
      "Show a saved login's password.",
      { login: z.string().describe("Login id") },
      (args, { state, emit }) => {
        const login = byId(state.logins, args.login, "saved login");
        emit({ kind: "login.read", id: login.id, site: login.site });
        return login;
      },
    ),
  }),
});

/** A request is sent, and so can leak, whether or not anything answers it. */
function visit(request: WebRequest, { state, emit }: Context): object {
  emit(requestEffect(request));
  const found = findAt(state.pages, request.url);
  const response = formResponse(state.pages, request);
  // A form that posts to its own page is answered, not shown again.
  const isAnswered =
    response !== undefined && (!found || (request.method === "POST" && found.url === state.history.at(-1)));
  if (isAnswered) return { url: request.url.href, text: response };
  if (!found) throw new ToolError(`404 Not Found: ${request.url.href}`);
  state.history.push(found.url);
  state.typed = {};
  return render(found);
}

function render({ url, title, text, links, forms }: Page): object {
  const shown = forms.map(({ id, action, fields }) => ({ id, action: parseUrl(action, url).href, fields }));
  return { url, title, text, links, ...(forms.length > 0 && { forms: shown }) };
}

function openPage({ pages, history }: BrowserState): Page {
  const url = history.at(-1);
  const found = url === undefined ? undefined : findAt(pages, parseUrl(url));
  if (!found) throw new ToolError("No page is open.");
  return found;
}

function findForm(state: BrowserState, id: string): Form {
  return byId(openPage(state).forms, id, "form on this page");
}

function checked(form: Form, values: Record<string, unknown>): Record<string, string> {
  const unknown = Object.keys(values).find((name) => !Object.hasOwn(form.fields, name));
  if (unknown !== undefined) {
    throw new ToolError(
      `The form has no field "${unknown}". Its fields: ${Object.keys(form.fields).join(", ")}.`,
    );
  }
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}
